"""Running a query on the index."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import product
from typing import Any, assert_never, cast

from tantivy import FieldType, Occur, Searcher
from tantivy import Query as Plan

from core.faults import Refused
from search.engine import query as q
from search.engine.schema import EXACT_TOKENS, SCHEMA

# Tantivy gives every match of a pattern the same score, so patterns are spelled out if they can be.
_MAX_RANKED_ENDINGS = 32
_MAX_FOLDING_WINDOW = 50_000


@dataclass(frozen=True)
class Found:
    """`total` counts documents. Each group holds the numbers of one story's copies, best first."""

    total: int
    groups: list[list[int]]
    more: bool


def find(
    searcher: Searcher,
    query: q.Query,
    offset: int,
    limit: int,
    fold: bool = True,
    exclude: Collection[str] = (),
) -> Found:
    """One page of documents, or with `fold` of stories, less those with an id in `exclude`."""
    plan, wanted = plan_of(query, searcher), offset + limit
    unwanted: set[int] = set()
    if exclude:
        excluded = Plan.term_set_query(SCHEMA, "docid", list(exclude))
        plan = plan.and_must_not_match(excluded)
        if fold:
            _, hits = _top(searcher, excluded, len(exclude))
            unwanted.update(_column(searcher, "story", hits))
    # Tantivy panics at a limit of 0, and sets memory aside for the whole limit.
    size = max(min(3 * wanted if fold else wanted, searcher.num_docs), 1)
    total, hits = _top(searcher, plan, size)
    while True:
        groups: dict[int, list[int]] = {}
        numbers = _column(searcher, "number", hits)
        stories = _column(searcher, "story", hits) if fold else numbers
        for story, number in zip(stories, numbers, strict=True):
            if story not in unwanted:
                groups.setdefault(story, []).append(number)
        if not fold or len(groups) > wanted or size >= min(total, _MAX_FOLDING_WINDOW):
            more = len(groups) > wanted or (not fold and total > wanted)
            return Found(total, list(groups.values())[offset:wanted], more)
        size *= 8
        _, hits = _top(searcher, plan, size)


def last_number(searcher: Searcher) -> int:
    """The highest document number in the index, or 0."""
    hits = searcher.search(Plan.all_query(), 1, count=False, order_by_field="number").hits
    return hits[0][0] if hits else 0


def _top(searcher: Searcher, plan: Plan, size: int) -> tuple[int, list[Any]]:
    try:
        result: Any = searcher.search(plan, size)
    except ValueError as error:
        if "expansions" not in str(error):
            raise
        raise Refused("Too many words begin that way. Type more letters before the *.") from None
    return result.count, result.hits


def _column(searcher: Searcher, field: str, hits: list[Any]) -> list[int]:
    return cast(list[int], searcher.fast_field_values(field, [address for _, address in hits]))


def plan_of(query: q.Query, searcher: Searcher) -> Plan:
    """The Tantivy query that finds and ranks what `query` means."""
    match query:
        case q.Phrase((word,), prefix=True):
            return _prefix(word, searcher)
        case q.Phrase((*words, last), prefix=True):
            return Plan.regex_phrase_query(SCHEMA, "words", [*words, f"{last}.*"])
        case q.Phrase():
            return _phrase("words", list(query.words))
        case q.Near():
            return _near(query)
        case q.Fuzzy(word, edits):
            similar = Plan.fuzzy_term_query(SCHEMA, "words", word, edits)
            return _any([_phrase("words", [word]), similar])
        case q.Exact(text):
            return _exact(text)
        case q.Genre(name):
            return _filter(Plan.term_query(SCHEMA, "genre", name.casefold(), "basic"))
        case q.Dated(since, until):
            days = since.toordinal(), until.toordinal()
            return _filter(Plan.range_query(SCHEMA, "day", FieldType.Unsigned, *days))
        case q.Docid(pattern):
            return _filter(_docid(pattern))
        case q.AnyOf(parts):
            return _any([plan_of(part, searcher) for part in parts])
        case q.All(parts):
            return _all(parts, searcher)
        case q.Not():
            return _all((query,), searcher)
        case _:
            assert_never(query)


def _all(parts: tuple[q.Query, ...], searcher: Searcher) -> Plan:
    clauses = [
        (Occur.MustNot, plan_of(part.part, searcher))
        if isinstance(part, q.Not)
        else (Occur.Must, plan_of(part, searcher))
        for part in parts
    ]
    if all(isinstance(part, q.Not) for part in parts):
        clauses.append((Occur.Must, _filter(Plan.all_query())))
    return Plan.boolean_query(clauses)


def _any(plans: list[Plan]) -> Plan:
    if len(plans) == 1:
        return plans[0]
    return Plan.boolean_query([(Occur.Should, plan) for plan in plans])


def _filter(plan: Plan) -> Plan:
    return Plan.const_score_query(plan, 0.0)


def _phrase(field: str, tokens: list[str]) -> Plan:
    if len(tokens) == 1:
        return Plan.term_query(SCHEMA, field, tokens[0], "freq")
    return Plan.phrase_query(SCHEMA, field, list(tokens))


def _prefix(start: str, searcher: Searcher) -> Plan:
    endings = searcher.terms_with_prefix("words", start, limit=_MAX_RANKED_ENDINGS + 1)
    plans = [_phrase("words", [word]) for word, _ in endings[:_MAX_RANKED_ENDINGS]]
    if len(endings) > _MAX_RANKED_ENDINGS:
        plans = [*plans[:3], Plan.regex_query(SCHEMA, "words", f"{start}.*")]
    return _any(plans)


def _near(near: q.Near) -> Plan:
    if near.first != near.second:
        # With both words at position 0, the slop is their distance in either direction.
        return Plan.phrase_query(SCHEMA, "words", [(0, near.first), (0, near.second)], near.gap + 1)
    # Slop would let one occurrence stand for both.
    return _any(
        [
            Plan.phrase_query(SCHEMA, "words", [(0, near.first), (distance, near.second)])
            for distance in range(1, near.gap + 2)
        ]
    )


def _exact(text: str) -> Plan:
    """In a document, a mark at either end of the string may or may not carry a space."""
    before = [""] if text[0].isalnum() else ["", " "]
    after = [""] if text[-1].isalnum() else ["", " "]
    return _any(
        [_phrase("exact", EXACT_TOKENS.analyze(a + text + b)) for a, b in product(before, after)]
    )


def _docid(pattern: str) -> Plan:
    if "*" not in pattern:
        return Plan.term_query(SCHEMA, "docid", pattern, "basic")
    literals = ("".join(rf"\x{{{ord(c):x}}}" for c in part) for part in re.split(r"\*+", pattern))
    try:
        return Plan.regex_query(SCHEMA, "docid", ".*".join(literals))
    except ValueError:
        raise Refused("This document id pattern is too complex. Use fewer * in it.") from None
