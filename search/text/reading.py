"""The reading view of a document, whole or around some spans."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from search.text.markup import INLINE_TAG, Kind, Stretch, stretches
from search.text.sentences import sentence_bounds
from search.text.shown import Run, Shown, Span, runs_between

# No one wraps lines this wide, so in text with such a line every line break is the writer's own.
_UNWRAPPED_LINE = 160
_BLANK_LINE = re.compile(rf"\n[ \t\r]*\n|\r[ \t]*\r|{INLINE_TAG}")
_LINE_BREAK = re.compile(rf"[\r\n]|{INLINE_TAG}")


@dataclass(slots=True)
class Block:
    """A paragraph or a line of its own. White space in its runs is as written, and flows."""

    kind: Kind
    runs: list[Run]
    depth: int = 0
    after_gap: bool = False


@dataclass(slots=True)
class Reading:
    """`title` lies outside the raw text and cannot be cited. `partial` is true of most windows."""

    blocks: list[Block]
    title: str = ""
    partial: bool = False


def reading_view(raw: str, title: str = "") -> Reading:
    blocks = [
        Block(part.kind, runs, part.depth)
        for part in _paragraphs(raw)
        if (runs := runs_between(raw, part.start, part.stop))
    ]
    return Reading(blocks, title)


def sentence_around(raw: str, start: int, end: int) -> Span:
    """The span grown to whole sentences."""
    paragraphs = _paragraphs(raw)
    touched = [part for part in paragraphs if part.start <= end and part.stop > start]
    sentences = [
        (first, last)
        for part in touched
        for first, last in _sentences(raw, part)
        if first <= end and last >= start
    ]
    if not sentences:
        return start, end
    return min(start, sentences[0][0]), max(end, sentences[-1][1])


def window(raw: str, spans: Iterable[Span], context: int = 1, title: str = "") -> Reading:
    """The headline, the sentences that the spans touch, and `context` more on either side.

    A span that lies outside the text, as some in real runs do, brings the nearest sentences.
    """
    paragraphs = _paragraphs(raw)
    if not paragraphs:
        return Reading([], title)
    wanted = [_widen(raw, paragraphs, span, context) for span in list(spans) or [(0, 0)]]
    wanted += [(part.start, part.stop - 1) for part in paragraphs[:2] if part.kind == "headline"]
    wanted.sort()
    blocks: list[Block] = []
    skipped = partial = False
    for part in paragraphs:
        position = part.start
        for start, stop in _overlaps(raw, part, wanted):
            skipped = skipped or start > position
            if runs := runs_between(raw, start, stop):
                blocks.append(Block(part.kind, runs, part.depth, skipped))
                partial, skipped = partial or skipped, False
            position = stop
        skipped = skipped or position < part.stop
    return Reading(blocks, title, partial or skipped)


def _widen(raw: str, paragraphs: list[Stretch], span: Span, context: int) -> Span:
    start, end = span
    first = bisect_right(paragraphs, start, key=lambda part: part.start)
    last = max(bisect_right(paragraphs, end, key=lambda part: part.start) - 1, 0)
    backwards = (s for part in reversed(paragraphs[:first]) for s in _sentences(raw, part)[::-1])
    forwards = (s for part in paragraphs[last:] for s in _sentences(raw, part))
    starts = list(islice((begins for begins, _ in backwards if begins <= start), context + 1))
    ends = list(islice((stops for _, stops in forwards if stops >= end), context + 1))
    return min(starts, default=start), max(ends, default=end)


def _overlaps(raw: str, part: Stretch, spans: list[Span]) -> list[tuple[int, int]]:
    """The start and stop of each piece of a paragraph that sorted spans cover."""
    pieces: list[tuple[int, int]] = []
    for first, last in spans:
        if first < part.stop and last >= part.start:
            start, stop = max(first, part.start), min(last + 1, part.stop)
            if pieces and not raw[pieces[-1][1] : start].strip():
                start, stop = pieces[-1][0], max(stop, pieces.pop()[1])
            pieces.append((start, stop))
    return pieces


# A response's spans mostly share one paragraph, and each is widened both ways.
@lru_cache(maxsize=8)
def _sentences(raw: str, paragraph: Stretch) -> list[Span]:
    shown = Shown(runs_between(raw, paragraph.start, paragraph.stop))
    return [shown.to_raw(start, stop) for start, stop in sentence_bounds(shown.text)]


def _paragraphs(raw: str) -> list[Stretch]:
    found = []
    for part in stretches(raw):
        for start, stop in _split(raw, part.start, part.stop):
            text = raw[start:stop]
            if trimmed := text.strip():
                start += text.index(trimmed[0])
                found.append(Stretch(start, start + len(trimmed), part.kind, part.depth))
    return found


def _split(raw: str, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """Cut at blank lines, and at line breaks that are not mere wrapping, but never in a tag."""
    wrapped = max(map(len, raw[start:stop].splitlines() or [""])) <= _UNWRAPPED_LINE
    for match in (_BLANK_LINE if wrapped else _LINE_BREAK).finditer(raw, start, stop):
        if match[0][0] != "<":
            yield start, match.start()
            start = match.end()
    yield start, stop
