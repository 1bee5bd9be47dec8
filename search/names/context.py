"""The other names of a document, which tell namesakes apart."""

from functools import cache

from search.names.mentions import Tagger

# A mention is told apart by what is near it, and a forum thread may run to megabytes.
REACH = 3_000


@cache
def plain_tagger() -> Tagger:
    from search.names.phrases import PhraseTagger

    return PhraseTagger({})


def names_around(text: str, position: int) -> list[str]:
    """Nearest first."""
    start = max(position - REACH, 0)
    near = text[start : position + REACH]
    mentions = sorted(plain_tagger().tag(near), key=lambda m: abs(start + m.start - position))
    return list(dict.fromkeys(" ".join(near[m.start : m.end].split()) for m in mentions))
