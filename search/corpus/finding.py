"""Searching a corpus for a page of hits."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from django.db import connection

from core.database import in_batches
from core.faults import Refused
from search.corpus.indexing import IndexUnavailable, index_store, unfinished_mark
from search.corpus.models import Corpus, Document
from search.engine import query as q
from search.engine.highlight import matches
from search.engine.passages import Passage, passages
from search.text import Shown, Span
from search.text.shown import collapse

MAX_LISTED_DUPLICATES = 20
_TITLE_LENGTH = 120
_ROWS_PER_QUERY = 900


@dataclass(frozen=True)
class Search:
    """`offset` and `limit` count hits. With `fold`, the copies of a story are one hit."""

    query: str
    exact: bool = False
    genre: str = ""
    since: datetime.date | None = None
    until: datetime.date | None = None
    docid: str = ""
    offset: int = 0
    limit: int = 10
    fold: bool = True


@dataclass(slots=True)
class Hit:
    """`copies` counts the other documents with this story, and `duplicates` names the first few."""

    docid: str
    title: str
    genre: str
    date: datetime.date | None
    spans: list[Span]
    passages: list[Passage]
    duplicates: list[str] = field(default_factory=list)
    copies: int = 0
    read: bool = False
    cited: bool = False


@dataclass(slots=True)
class Results:
    """`total` counts matching documents, copies included. `more` says that a next page exists.

    `incomplete` says that an import is under way or was interrupted, so some may be missing.
    """

    total: int
    more: bool
    hits: list[Hit]
    incomplete: bool = False

    def docids(self) -> list[str]:
        return [docid for hit in self.hits for docid in (hit.docid, *hit.duplicates)]

    def mark(self, read: Collection[str] = (), cited: Collection[str] = ()) -> "Results":
        """Whoever has read one copy has read the story."""
        for hit in self.hits:
            story = (hit.docid, *hit.duplicates)
            hit.read = any(docid in read for docid in story)
            hit.cited = any(docid in cited for docid in story)
        return self


def search_corpus(corpus: Corpus, search: Search, exclude: Collection[str] = ()) -> Results:
    """A page of hits, leaving out the documents whose ids are in `exclude`, and their copies."""
    from search.engine.index import find

    if search.offset < 0 or search.limit < 0:
        raise Refused("The offset and the limit cannot be negative.")
    query = _query(search)
    searcher = index_store(corpus).searcher()
    if searcher is None:
        if corpus.documents.exists():
            raise IndexUnavailable(corpus)
        return Results(0, False, [])
    found = find(searcher, query, search.offset, search.limit, search.fold, exclude)
    best = [group[0] for group in found.groups]
    listed = [group[1 : MAX_LISTED_DUPLICATES + 1] for group in found.groups]
    rows = _rows(corpus, best, "docid", "raw", "title", "genre", "date")
    docids = _rows(corpus, [number for others in listed for number in others], "docid")
    hits = []
    for group, others in zip(found.groups, listed, strict=True):
        hit = _hit(query, *rows[group[0]])
        hit.duplicates, hit.copies = [docids[number][0] for number in others], len(group) - 1
        hits.append(hit)
    return Results(found.total, found.more, hits, unfinished_mark(corpus).exists())


def _query(search: Search) -> q.Query:
    from search.engine.parser import parse

    filters: list[q.Query] = []
    if search.genre:
        filters.append(q.Genre(search.genre.strip()))
    if search.since or search.until:
        since, until = search.since or datetime.date.min, search.until or datetime.date.max
        if since > until:
            raise Refused("The first date is after the last.")
        filters.append(q.Dated(since, until))
    if search.docid:
        filters.append(q.Docid(search.docid.strip()))
    parts = [parse(search.query, search.exact)] if search.query.strip() or not filters else []
    parts += filters
    return parts[0] if len(parts) == 1 else q.All(tuple(parts))


def _rows(corpus: Corpus, numbers: list[int], *columns: str) -> dict[int, tuple[Any, ...]]:
    """In SQL, since building a queryset would be a quarter of the time of a whole page."""
    select = f"SELECT id, corpus_id, {', '.join(columns)} FROM {Document._meta.db_table}"
    rows: dict[int, tuple[Any, ...]] = {}
    for some in in_batches(numbers, _ROWS_PER_QUERY):
        with connection.cursor() as cursor:
            cursor.execute(f"{select} WHERE id IN ({', '.join(['%s'] * len(some))})", some)
            rows |= {row[0]: row[2:] for row in cursor.fetchall() if row[1] == corpus.pk}
    if len(rows) < len(numbers):
        raise IndexUnavailable(corpus)
    return rows


def _hit(
    query: q.Query, docid: str, raw: str, title: str, genre: str, date: datetime.date | None
) -> Hit:
    shown = Shown.of(raw)
    found = matches(query, shown.text)
    headline = next(([part] for part in shown.parts if part.kind == "headline"), [])
    heading = collapse((Shown.of(title) if title else Shown.of(raw, headline)).text)
    spans = [shown.to_raw(start, stop) for start, stop, _ in found]
    return Hit(docid, heading[:_TITLE_LENGTH], genre, date, spans, passages(shown, found))
