"""Finding a query's terms in a document's shown text."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import merge
from typing import NamedTuple

from search.engine.query import Exact, Fuzzy, Near, Phrase, Query, wanted_terms
from search.engine.words import Folded
from search.text import Shown, Span

Bounds = tuple[int, int]


class Match(NamedTuple):
    """`text[start:stop]` matches the query's terms with these numbers."""

    start: int
    stop: int
    terms: frozenset[int]


def matches(query: Query, text: str) -> list[Match]:
    """Every match in order, with overlapping ones joined."""
    folded = None
    found: list[tuple[int, int, int]] = []
    for number, term in enumerate(dict.fromkeys(wanted_terms(query))):
        if isinstance(term, Exact):
            found += [(*bounds, number) for bounds in _scan(_exact_pattern(term), text)]
        else:
            folded = folded or Folded(text)
            found += [(*folded.to_source(*bounds), number) for bounds in _find(term, folded.text)]
    joined: list[Match] = []
    for start, stop, number in sorted(found):
        if joined and start < joined[-1].stop:
            last = joined[-1]
            joined[-1] = Match(last.start, max(last.stop, stop), last.terms | {number})
        else:
            joined.append(Match(start, stop, frozenset((number,))))
    return joined


def raw_spans(query: Query, raw: str) -> list[Span]:
    shown = Shown.of(raw)
    return [shown.to_raw(start, stop) for start, stop, _ in matches(query, shown.text)]


def _find(term: Phrase | Near | Fuzzy, folded: str) -> Iterable[Bounds]:
    if isinstance(term, Near):
        return _near(term, folded)
    if isinstance(term, Fuzzy):
        return [bounds for word in _similar(term, folded) for bounds in _word(word, folded)]
    if len(term.words) == 1 and not term.prefix:
        return _word(term.words[0], folded)
    return _scan(_phrase_pattern(term), folded)


def _word(word: str, folded: str) -> Iterator[Bounds]:
    padded, needle = f" {folded} ", f" {word} "
    start = padded.find(needle)
    while start >= 0:
        yield start, start + len(word)
        start = padded.find(needle, start + 1)


def _scan(pattern: re.Pattern[str], text: str) -> Iterator[Bounds]:
    """Unlike `finditer`, this also finds matches that overlap."""
    position = 0
    while match := pattern.search(text, position):
        yield match.span()
        position = match.start() + 1


# Each pattern opens with a literal and looks behind only after it, which lets `re` skip ahead.


@lru_cache(maxsize=256)
def _phrase_pattern(phrase: Phrase) -> re.Pattern[str]:
    first, *rest = phrase.words
    ending = "[^ ]*" if phrase.prefix else "(?![^ ])"
    return re.compile(" +".join([f"{first}(?<![^ ]{first})", *rest]) + ending)


@lru_cache(maxsize=256)
def _exact_pattern(exact: Exact) -> re.Pattern[str]:
    first, *rest = map(re.escape, exact.text.split(" "))
    opening = rf"{first}(?<![^\W_]{first})" if exact.text[0].isalnum() else first
    ending = r"(?![^\W_])" if exact.text[-1].isalnum() else ""
    return re.compile(r"\s+".join([opening, *rest]) + ending)


def _near(near: Near, folded: str) -> set[Bounds]:
    found: set[Bounds] = set()
    occurrences = list(merge(*(_word(word, folded) for word in {near.first, near.second})))
    # The number of each occurrence among the document's words.
    places, counted, position = [], 0, 0
    for start, _ in occurrences:
        counted += len(folded[position:start].split())
        places.append(counted)
        position = start
    for index, later in enumerate(occurrences):
        for before in range(index - 1, -1, -1):
            if places[index] - places[before] > near.gap + 1:
                break
            earlier = occurrences[before]
            if near.first == near.second or folded[slice(*earlier)] != folded[slice(*later)]:
                found.update((earlier, later))
    return found


def _similar(fuzzy: Fuzzy, folded: str) -> list[str]:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    words = list(set(folded.split()))
    close = process.extract(
        fuzzy.word, words, scorer=OSA.distance, score_cutoff=fuzzy.edits, limit=None
    )
    return [word for word, _, _ in close]
