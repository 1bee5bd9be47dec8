"""The spans that are proposed for a fill, within the year's limits."""

import re
from collections.abc import Iterable
from datetime import date

from annotator.kbp.records import Span
from annotator.kbp.rules import SpanLimits
from search.text import Shown, sentence_around


def justification_for(raw: str, span: Span, limits: SpanLimits, most: int = 2) -> list[Span]:
    """The sentence around the span. One that is too long comes in pieces, nearest first."""
    if not limits.justification:
        return []
    start, end = sentence_around(raw, span.start, span.end)
    if not limits.length or end - start < limits.length:
        return [Span(span.docid, start, end)]
    words = _words(raw, start, end)
    # The span counts as one word, so that no cut falls inside it.
    before = [word for word in words if word[1] < span.start]
    after = [word for word in words if word[0] > span.end]
    touched = words[len(before) : len(words) - len(after)]
    whole = (touched[0][0], touched[-1][1]) if touched else span[1:]
    middle = whole if whole[1] - whole[0] < limits.length else span[1:]
    reach = limits.length * most
    # Text before a filler names the entity more often than text after it.
    before = [word for word in before if span.end - word[0] < reach * 0.6]
    pieces = pack([*before, middle, *after], limits.length)
    pieces.sort(key=lambda piece: max(piece[0] - span.end, (span.start - piece[1]) / 4, 0))
    return [Span(span.docid, *piece) for piece in sorted(pieces[:most])]


def _words(raw: str, start: int, end: int) -> list[tuple[int, int]]:
    shown = Shown.of(raw)
    found = re.compile(r"\S+").finditer(shown.text, *shown.to_shown(start, end))
    return [shown.to_raw(*word.span()) for word in found]


def pack(words: Iterable[tuple[int, int]], length: int) -> list[tuple[int, int]]:
    """Join neighbouring spans into as few as possible of at most `length` characters."""
    pieces: list[tuple[int, int]] = []
    for start, end in words:
        if pieces and end - pieces[-1][0] < length:
            pieces[-1] = (pieces[-1][0], end)
        elif end - start < length:
            pieces.append((start, end))
    return pieces


def nearest_mention(span: Span, mentions: Iterable[tuple[int, int]]) -> list[Span]:
    by_distance = sorted(mentions, key=lambda mention: abs(mention[0] - span.start))
    return [Span(span.docid, *mention) for mention in by_distance[:1]]


def own_date_span(raw: str, docid: str, written: date) -> list[Span]:
    """Where the document gives its own date, be it only in its id."""
    digits = f"{written:%Y}-?{written:%m}-?{written:%d}"
    match = re.search(rf"(?<=>)\s*({digits})", raw) or re.search(f"({digits})", raw)
    return [Span(docid, match.start(1), match.end(1) - 1)] if match else []
