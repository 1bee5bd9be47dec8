"""What stands around a name in its document, and tells namesakes apart."""

from functools import cache
from typing import NamedTuple

from search.names.mentions import Tagger
from search.text import Shown, Span, collapse
from search.text.markup import stretches

# A mention is told apart by what is near it, and a forum thread may run to megabytes.
REACH = 3_000


class Snippet(NamedTuple):
    before: str
    name: str
    after: str


def snippet_at(raw: str, span: Span, reach: int) -> Snippet:
    """A raw span as it is read, with the whole words of its paragraph that are within `reach`."""
    shown = Shown.of(raw, [p for p in stretches(raw) if p.start <= span[1] and p.stop > span[0]])
    start, stop = shown.to_shown(*span)
    # The bar keeps the space, or the lack of one, between the name and its neighbours.
    before = f"{shown.text[max(start - reach, 0) : start]}|".split()
    after = f"|{shown.text[stop : stop + reach]}".split()
    if start > reach:
        before = ["…", *before[1:]] if len(before) > 1 else ["|"]
    if stop + reach < len(shown.text):
        after = [*after[:-1], "…"] if len(after) > 1 else ["|"]
    return Snippet(" ".join(before)[:-1], collapse(shown.text[start:stop]), " ".join(after)[1:])


@cache
def plain_tagger() -> Tagger:
    from search.names.phrases import PhraseTagger

    return PhraseTagger({})


def names_around(text: str, position: int) -> list[str]:
    """Nearest first."""
    start = max(position - REACH, 0)
    near = text[start : position + REACH]
    mentions = sorted(plain_tagger().tag(near), key=lambda m: abs(start + m.start - position))
    return list(dict.fromkeys(collapse(near[m.start : m.end]) for m in mentions))
