"""Choosing the passages of a document that show why it was found."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from search.engine.highlight import Match
from search.text import Shown
from search.text.markup import Stretch

MAX_PASSAGES = 2

_REACH = 120
_MIN_CONTEXT = 20
_LENGTH = 160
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
    """The place that shows most of the query, and another if it shows more."""
    parts = shown.parts

    def part_at(position: int) -> Stretch:
        offset = shown.to_raw(position, position + 1)[0]
        return parts[bisect_left(parts, offset, key=lambda part: part.stop)]

    def bounds(part: Stretch) -> tuple[int, int]:
        return shown.to_shown(part.start, part.stop - 1)

    if not found:
        start, stop = next((bounds(part) for part in parts if part.kind == "paragraph"), (0, 0))
        opening = _around(shown.text, start, start, start, stop)
        return [_passage(shown, *opening, [])] if start < stop else []
    # The headline is shown above the passages anyway, so the body goes first among equals.
    body = next((bounds(part)[0] for part in parts if part.kind == "paragraph"), 0)
    clusters = sorted(_clusters(found[:_MAX_CANDIDATES]), key=lambda cluster: cluster.start < body)
    chosen: list[tuple[int, int]] = []
    seen: frozenset[int] = frozenset()
    while clusters and len(chosen) < MAX_PASSAGES:
        first, last, _ = max(clusters, key=lambda cluster: len(cluster.terms - seen))
        low, high = bounds(part_at(first))[0], bounds(part_at(last - 1))[1]
        start, stop = _around(shown.text, first, last, low, high)
        chosen.append((start, stop))
        seen = seen.union(*(m.terms for m in found if m.start >= start and m.stop <= stop))
        clusters = [c for c in clusters if c.terms - seen and (c.start >= stop or c.stop <= start)]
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


def _around(text: str, first: int, last: int, low: int, high: int) -> tuple[int, int]:
    """Some context within `low` and `high`, cut between words."""
    spare = max(_LENGTH - (last - first), 2 * _MIN_CONTEXT)
    start = max(min(first - spare // 2, high - _LENGTH), low)
    stop = min(max(start + _LENGTH, last + _MIN_CONTEXT), high)
    if start > low and (space := _SPACES.search(text, start, first)):
        start = space.end()
    if stop < high and (cut := text.rfind(" ", last, stop)) > start:
        stop = cut
    return start, stop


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
