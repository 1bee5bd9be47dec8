"""Choosing the passages of a document that show why it was found."""

import re
from dataclasses import dataclass

from search.engine.highlight import Match
from search.text import Shown

MAX_PASSAGES = 2

_REACH = 140
_BEFORE = 60
_LENGTH = 220
_MAX_CANDIDATES = 200
_SPACES = re.compile(r"\s+")


@dataclass(slots=True)
class Part:
    text: str
    hit: bool


@dataclass(slots=True)
class Passage:
    """Shown text, cut into the parts that match and those between them, and its raw span."""

    start: int
    end: int
    parts: list[Part]


def passages(shown: Shown, found: list[Match]) -> list[Passage]:
    """The stretch that shows most of the query, then one that adds other terms or more matches."""
    if not found:
        return [_passage(shown, *_around(shown.text, 0, 0), [])] if shown.text.strip() else []
    clusters = _clusters(found[:_MAX_CANDIDATES])
    chosen: list[tuple[int, int]] = []
    seen: frozenset[int] = frozenset()
    while clusters and len(chosen) < MAX_PASSAGES:
        best = max(clusters, key=lambda cluster: (len(cluster.terms - seen), len(cluster.terms)))
        start, stop = _around(shown.text, best.start, best.stop)
        chosen.append((start, stop))
        seen |= best.terms
        clusters = [c for c in clusters if c.start >= stop + _BEFORE or c.start + _LENGTH < start]
    return [_passage(shown, start, stop, found) for start, stop in sorted(chosen)]


def _clusters(found: list[Match]) -> list[Match]:
    """For each match, itself and those soon after it as one."""
    clusters = []
    for index, (start, stop, terms) in enumerate(found):
        for other in found[index + 1 : index + 9]:
            if other.stop > start + _REACH:
                break
            stop, terms = other.stop, terms | other.terms
        clusters.append(Match(start, stop, terms))
    return clusters


def _around(text: str, first: int, last: int) -> tuple[int, int]:
    """Some context, cut between words."""
    start = max(first - _BEFORE, 0)
    if start and (space := _SPACES.search(text, start, first)):
        start = space.end()
    stop = max(start + _LENGTH, last)
    if stop < len(text) and (cut := text.rfind(" ", last, stop)) > start:
        stop = cut
    return start, min(stop, len(text))


def _passage(shown: Shown, start: int, stop: int, found: list[Match]) -> Passage:
    cuts = [start]
    for match in found:
        if match.start >= stop:
            break
        if match.stop > start:
            cuts += [max(match.start, start), min(match.stop, stop)]
    parts = [
        Part(_SPACES.sub(" ", shown.text[begin:after]), hit=index % 2 == 1)
        for index, (begin, after) in enumerate(zip(cuts, [*cuts[1:], stop], strict=True))
        if begin < after
    ]
    return Passage(*shown.to_raw(start, stop), parts)
