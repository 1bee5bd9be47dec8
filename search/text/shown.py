"""The text that a reader sees, and the way between it and raw offsets."""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from search.text.markup import INLINE_TAG, Stretch, is_marked_up, stretches

Span = tuple[int, int]

_ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});"
_ENTITIES = re.compile(_ENTITY)
_ENTITIES_AND_TAGS = re.compile(f"{_ENTITY}|{INLINE_TAG}")


@dataclass(slots=True)
class Run:
    """Shown text and the raw span it comes from.

    If the two are equally long they match character for character. Otherwise the run is a decoded
    entity, which is selected whole.
    """

    start: int
    end: int
    text: str

    @property
    def is_verbatim(self) -> bool:
        return self.end - self.start + 1 == len(self.text)


def runs_between(raw: str, start: int, stop: int) -> list[Run]:
    """The runs in `raw[start:stop]`, which lies within one stretch."""
    text = raw[start:stop]
    if "&" not in text and "<" not in text:
        return [Run(start, stop - 1, text)] if text else []
    runs = []
    pattern = _ENTITIES_AND_TAGS if is_marked_up(raw) else _ENTITIES
    for match in pattern.finditer(raw, start, stop):
        shown = _decode(match[0]) if match[0][0] == "&" else ""
        if shown == match[0]:
            continue
        if match.start() > start:
            runs.append(Run(start, match.start() - 1, raw[start : match.start()]))
        if shown:
            runs.append(Run(match.start(), match.end() - 1, shown))
        start = match.end()
    if start < stop:
        runs.append(Run(start, stop - 1, raw[start:stop]))
    return runs


def _decode(entity: str) -> str:
    decoded = html.unescape(entity.lower() if entity in ("&AMP;", "&LT;", "&GT;") else entity)
    # HTML would read "&notes;" as "&not" followed by "es;".
    return decoded if len(decoded) <= 2 and decoded[1:] != ";" else entity


def collapse(text: str) -> str:
    return " ".join(text.split())


class Shown:
    """Runs joined into one string, white space as written."""

    def __init__(self, runs: list[Run], parts: Sequence[Stretch] = ()) -> None:
        self.runs, self.parts = runs, parts
        self.text = "".join([run.text for run in runs])

    @classmethod
    def of(cls, raw: str, parts: Sequence[Stretch] | None = None) -> "Shown":
        """A whole document, or some of its stretches, with a space for the markup between them."""
        runs: list[Run] = []
        parts = stretches(raw) if parts is None else parts
        for start, stop, _, _ in parts:
            if runs:
                runs.append(Run(start - 1, start - 1, " "))
            runs += runs_between(raw, start, stop)
        return cls(runs, parts)

    @cached_property
    def _positions(self) -> list[int]:
        return list(accumulate([len(run.text) for run in self.runs], initial=0))

    def to_raw(self, start: int, stop: int) -> Span:
        """The raw span of `text[start:stop]`, which must not be empty."""
        return self._raw_character(start)[0], self._raw_character(stop - 1)[1]

    def _raw_character(self, position: int) -> Span:
        index = bisect_right(self._positions, position) - 1
        run = self.runs[index]
        if not run.is_verbatim:
            return run.start, run.end
        offset = run.start + position - self._positions[index]
        return offset, offset

    def to_shown(self, start: int, end: int) -> tuple[int, int]:
        """The bounds in `text` of a raw span. They are equal if it holds nothing but markup."""
        first = bisect_left(self.runs, start, key=lambda run: run.end)
        after = bisect_right(self.runs, end, key=lambda run: run.start)
        begin, stop = self._positions[first], self._positions[after]
        if first >= after or start > end:
            return begin, begin
        if self.runs[first].is_verbatim:
            begin += max(start - self.runs[first].start, 0)
        if self.runs[after - 1].is_verbatim:
            stop -= max(self.runs[after - 1].end - end, 0)
        return begin, stop


def shown_text(raw: str, start: int, end: int) -> str:
    """What a reader sees of a raw span: no markup, entities decoded, single spaces."""
    touched = [part for part in stretches(raw) if part.start <= end and part.stop > start]
    shown = Shown.of(raw, touched)
    return collapse(shown.text[slice(*shown.to_shown(start, end))])
