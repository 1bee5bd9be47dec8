"""What a cited document says around a filler."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from annotator.kbp.records import Answer, Query, parse_spans
from assessment.methods.ordering import groups
from assessment.methods.ordering.fillers import normalised

NO_GAP = -1

_REACH = 200
_MOST_WORDS_BETWEEN = 8
_TOKEN = re.compile(r"\w+|[.,;:()]")
_TAG = re.compile(r"<[^<>]*>")


class Passage(NamedTuple):
    """`gap` counts the words from the filler to the query's name, if that is near.

    `cues` are the words beside the filler and in that gap.
    """

    holds_filler: bool
    gap: int
    cues: list[str]


class Passages(NamedTuple):
    """By item of a pool. `cues` has a column for each cue of each slot."""

    present: np.ndarray
    holds_filler: np.ndarray
    gap: np.ndarray
    cues: sparse.csr_array

    @classmethod
    def of(cls, found: Iterable[tuple[int, Passage]], slots: np.ndarray) -> "Passages":
        """From items and their passages, which are never all held at once."""
        present, holds_filler = np.zeros((2, len(slots)), bool)
        gap = np.full(len(slots), NO_GAP)

        def cues() -> Iterator[tuple[int, list[str]]]:
            for item, passage in found:
                present[item], holds_filler[item], gap[item] = True, *passage[:2]
                yield item, passage.cues

        return cls(present, holds_filler, gap, groups.contents(cues(), slots))

    def at(self, items: np.ndarray) -> "Passages":
        return Passages(*(column[items] for column in self))


def passage_of(answer: Answer, query: Query, raw: str) -> Passage:
    """`raw` is the text of `answer.docid`."""
    start, end = _place(answer, raw)
    left = _tokens(raw[max(0, start - _REACH) : start])[::-1]
    right = _tokens(raw[end : end + _REACH])
    cues = [f"before {word}" for word in left[:2]] + [f"after {word}" for word in right[:2]]
    name = set(normalised(query.name).split())
    gaps = [
        side[:place] for side in (left, right) for place, word in enumerate(side) if word in name
    ]
    between = min(gaps, key=len, default=None)
    if between is not None:
        cues += between[:_MOST_WORDS_BETWEEN]
    cited = set(normalised(raw[start:end]).split())
    return Passage(
        holds_filler=not cited.isdisjoint(normalised(answer.filler).split()),
        gap=NO_GAP if between is None else len(between),
        cues=cues,
    )


def _place(answer: Answer, raw: str) -> tuple[int, int]:
    for span in parse_spans(answer.filler_spans, answer.docid):
        if span.docid == answer.docid:
            return span.start, span.end + 1
    # Runs had no offsets until 2012.
    start = raw.find(answer.filler)
    return (0, 0) if start < 0 else (start, start + len(answer.filler))


def _tokens(raw: str) -> list[str]:
    return _TOKEN.findall(_TAG.sub(" ", raw).casefold())
