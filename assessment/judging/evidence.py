"""A response's spans, in a few sentences of each document that it cites."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any

from django.db.models import QuerySet

from annotator.campaigns.models import Campaign
from annotator.kbp.records import parse_spans
from assessment.pool.items import Pooled
from core.prepared import Given, Prepared
from search.corpus.models import Document
from search.text import Reading, Span, shown_text, window

Marks = dict[str, list[Span]]  # by kind: filler, justification, entity
CONTEXT_SENTENCES = 2
MOST_FOUND = 20
QUOTE_REACH = 80


@dataclass(frozen=True)
class Source:
    raw: str
    title: str
    date: str | None


@dataclass(frozen=True)
class Passage:
    """`reading` is null while the corpus lacks the document."""

    docid: str
    date: str | None = None
    reading: Reading | None = None
    marks: Marks = field(default_factory=dict)
    note: str = ""


@Prepared
def _documents() -> QuerySet[Any, Any]:
    documents = Document.objects.filter(corpus=Given("corpus"), docid__in=Given("docids"))
    return documents.values_list("docid", "raw", "title", "date")


def sources_of(campaign: Campaign, docids: Iterable[str]) -> dict[str, Source]:
    rows = _documents(corpus=campaign.corpus_id, docids=set(docids))
    return {docid: Source(raw, title, date and str(date)) for docid, raw, title, date in rows}


def cited(item: Pooled) -> dict[str, Marks]:
    """An item's spans, by document."""
    documents: dict[str, Marks] = defaultdict(lambda: defaultdict(list), {})
    for kind in ("justification", "filler", "entity"):
        for docid, start, end in parse_spans(getattr(item, f"{kind}_spans"), item.docid):
            # Runs and keys with no offsets write zeros.
            if end:
                documents[docid][kind].append((start, end))
    return {docid: dict(marks) for docid, marks in documents.items()} or {item.docid: {}}


def passages_of(item: Pooled, name: str, sources: Mapping[str, Source]) -> list[Passage]:
    """`name` is the entity's, which is marked wherever the response does not mark it itself."""
    documents = cited(item)
    has_offsets = any("filler" in marks for marks in documents.values())
    passages = []
    for docid, marks in documents.items():
        if not (source := sources.get(docid)):
            passages.append(Passage(docid, marks=marks))
            continue
        spans = [span for spans in marks.values() for span in spans]
        note = ""
        if any(start >= len(source.raw) or end < start for start, end in spans):
            note = "Some of the offsets given lie outside this document."
        if not has_offsets:
            marks["filler"] = occurrences(item.filler, source.raw)
            spans = spans or marks["filler"][:4]
            note = note or (
                "No offsets were given, so the filler is marked wherever it occurs."
                if marks["filler"]
                else "No offsets were given, and the filler’s words are not in this document."
            )
        marks.setdefault("entity", occurrences(name, source.raw))
        reading = window(source.raw, spans, CONTEXT_SENTENCES, source.title)
        passages.append(Passage(docid, source.date, reading, marks, note))
    return passages


def mention_of(
    name: str, docid: str, start: int | None, end: int | None, sources: Mapping[str, Source]
) -> Passage:
    """The sentence that a query points to."""
    source = sources.get(docid)
    return _mention(name, docid, start, end, source) if source else Passage(docid)


@lru_cache(maxsize=32)
def _mention(name: str, docid: str, start: int | None, end: int | None, source: Source) -> Passage:
    spans = occurrences(name, source.raw)[:1] if start is None or end is None else [(start, end)]
    return Passage(docid, source.date, window(source.raw, spans, context=0), {"entity": spans})


def quote_of(item: Pooled, sources: Mapping[str, Source]) -> str:
    """A line of the text around the filler. Empty if the document is missing."""
    for docid, marks in cited(item).items():
        if source := sources.get(docid):
            for start, end in marks.get("filler") or occurrences(item.filler, source.raw):
                reach = max(start - QUOTE_REACH, 0), min(end, start + QUOTE_REACH) + QUOTE_REACH
                words = shown_text(source.raw, *reach).split(" ")
                return f"… {' '.join(words[1:-1] if len(words) > 12 else words)} …"
    return ""


def occurrences(words: str, raw: str) -> list[Span]:
    parts = [re.escape(word).replace(r"\&", "&(?:amp;)?") for word in words.split()]
    if not parts:
        return []
    found = re.finditer(r"\s+".join(parts), raw, re.IGNORECASE)
    whole = (
        (match.start(), match.end() - 1)
        for match in found
        if not raw[match.start() - 1 : match.start()].isalnum()
        and not raw[match.end() : match.end() + 1].isalnum()
    )
    return list(islice(whole, MOST_FOUND))
