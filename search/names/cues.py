"""Words that, near a name, suggest that the corpus states a fact about it."""

import re
from bisect import bisect_left

REACH = 80

# For each kind of fact: the type of entity it suits, and its words.
CUES = {
    "birth": ("PER", "born birthplace native"),
    "death": ("PER", "died death killed funeral"),
    "age": ("PER", "aged year-old"),
    "family": ("PER", "wife husband married son daughter father mother brother sister widow"),
    "schooling": ("PER", "graduated graduate studied degree educated"),
    "residence": ("PER", "lives lived resident"),
    "charges": ("PER", "charged convicted indicted sentenced accused"),
    "title": ("PER", "chairman president minister secretary director governor coach spokesman"),
    "employer": ("PER", "joined appointed resigned worked elected"),
    "leaders": ("ORG", "chairman president executive director chief head"),
    "founding": ("ORG", "founded founder established formed dissolved"),
    "headquarters": ("ORG", "based headquarters headquartered"),
    "ownership": ("ORG", "subsidiary unit parent owned owns acquired division"),
    "shareholders": ("ORG", "stake shareholder shareholders"),
    "members": ("ORG", "employees employs workers members member"),
}
_KINDS_OF = {
    word: frozenset(kind for kind, (_, others) in CUES.items() if word in others.split())
    for _, words in CUES.values()
    for word in words.split()
}
_WORDS = re.compile(r"year-old|[A-Za-z]{3,}")


class Cues:
    """The cue words of one document."""

    def __init__(self, text: str) -> None:
        self._found = [
            (word.start(), kinds)
            for word in _WORDS.finditer(text)
            if (kinds := _KINDS_OF.get(word[0].lower()))
        ]

    def near(self, start: int, end: int) -> frozenset[str]:
        first, last = (bisect_left(self._found, (at,)) for at in (start - REACH, end + REACH))
        return frozenset().union(*(kinds for _, kinds in self._found[first:last]))


def likely_facts(kinds: frozenset[str], entity_type: str) -> list[str]:
    """The kinds that suit this type of entity."""
    return [kind for kind, (suits, _) in CUES.items() if kind in kinds and suits == entity_type]
