"""What a word is in ranked search. The index, queries and highlighting all fold text here."""

import unicodedata
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate

# Letters that Unicode does not decompose into a plain letter and an accent.
_PLAIN = {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}


def _is_ignored(character: str) -> bool:
    return character == "\N{SOFT HYPHEN}" or unicodedata.category(character).startswith("M")


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isalnum():
            character = unicodedata.normalize("NFKD", character).casefold()
        self[code] = "".join(
            _PLAIN.get(part, part) if part.isalnum() else " "
            for part in character
            if not _is_ignored(part)
        )
        return self[code]


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Lower case and no accents, with a space for everything that is not a letter or a digit."""
    return text.translate(_FOLDING)


def words_of(text: str) -> tuple[str, ...]:
    return tuple(fold(text).split())


class Folded:
    """A folded text that can tell where its characters came from."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.text = fold(source)

    @cached_property
    def _positions(self) -> list[int] | None:
        """Where each source character went, or None if each stayed in its place."""
        if self.source.isascii() or all(len(_FOLDING[ord(c)]) == 1 for c in set(self.source)):
            return None
        return list(accumulate((len(_FOLDING[ord(c)]) for c in self.source), initial=0))

    def to_source(self, start: int, stop: int) -> tuple[int, int]:
        positions = self._positions
        if positions is None:
            return start, stop
        # A trailing accent belongs to the word, and so does the rest of a letter such as ß.
        after = max(bisect_right(positions, stop) - 1, bisect_left(positions, stop))
        return bisect_right(positions, start) - 1, after
