"""What queries, runs and keys hold, whatever the year's file format.

These are tuples because a pool holds hundreds of thousands of them.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

CORRECT = "C"
INEXACT = "X"
REDUNDANT = "R"
WRONG = "W"
NOT_ASSESSED = "I"
ACCEPTED = (CORRECT, REDUNDANT)


class Span(NamedTuple):
    """Code points of the raw document, `end` inclusive."""

    docid: str
    start: int
    end: int


class Query(NamedTuple):
    id: str
    name: str
    entity_type: str
    docid: str
    start: int | None = None
    end: int | None = None
    node_id: str = ""
    ignore: tuple[str, ...] = ()


class Answer(NamedTuple):
    """A filler with its provenance. Equal answers are one pool item.

    Span columns are comma-joined `start-end` (in `docid`) or `docid:start-end`. They stay text
    because the 2013 scorer compares them as written.
    """

    query: str
    slot: str
    filler: str
    docid: str
    filler_spans: str = ""
    entity_spans: str = ""
    justification_spans: str = ""


class Response(NamedTuple):
    answer: Answer
    confidence: float | None
    line: int


class Run(NamedTuple):
    name: str
    team: str
    responses: list[Response]


class KeyRow(NamedTuple):
    """`justification` is C, W, S (too short), L (too long), I or empty. Imported keys also
    have X (2012: inexact, either way) and R (2014).

    `class_number` 0 is no class. `other_columns` holds, tab-joined, what a year's key says
    beyond these fields, so that it survives a round trip.
    """

    answer: Answer
    verdict: str
    class_number: int = 0
    justification: str = ""
    other_columns: str = ""


def without_release(docid: str) -> str:
    """Up to 2012 a newswire id ends with the LDC release that it came from, such as .LDC2009T13."""
    return re.sub(r"\.LDC[0-9]+[A-Z][0-9]+$", "", docid)


def parse_spans(column: str, docid: str) -> list[Span]:
    """The spans of one of an `Answer`'s span columns."""
    spans = []
    for part in column.split(",") if column else ():
        own_docid, _, offsets = part.rpartition(":")
        start, _, end = offsets.partition("-")
        spans.append(Span(own_docid or docid, int(start), int(end)))
    return spans


def format_spans(spans: Iterable[Span], *, with_docids: bool) -> str:
    """One of an `Answer`'s span columns. Spans with documents are sorted, as the scorer does."""
    if with_docids:
        return ",".join(f"{docid}:{start}-{end}" for docid, start, end in sorted(spans))
    return ",".join(f"{start}-{end}" for _, start, end in spans)
