"""Counting the names of a corpus, and marking spelling variants and acronyms among them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from search.kb.records import ENTITY_TYPES
from search.kb.spelling import MAX_NAME_LENGTH, initials, looks_like_acronym, name_key
from search.names.cues import Cues
from search.names.mentions import Tagger
from search.text import collapse

# Past this many names the rarest are forgotten, which bounds memory on a corpus of any size.
MAX_NAMES_HELD = 2_000_000
# Shorter names are one letter apart by chance, as Bolton and Boston are.
MIN_VARIANT_LENGTH = 9
# A common name meets every kind of context now and then, so a stray vote decides nothing.
MIN_TYPED_SHARE = 0.15


@dataclass(slots=True)
class Tally:
    documents: int = 0
    type_votes: tuple[int, ...] = (0,) * len(ENTITY_TYPES)
    cues: frozenset[str] = frozenset()
    expansion: str = ""

    @property
    def entity_type(self) -> str:
        most = max(self.type_votes)
        is_clear = most > MIN_TYPED_SHARE * self.documents
        return ENTITY_TYPES[self.type_votes.index(most)] if is_clear else ""

    def vote(self, entity_type: str) -> None:
        self.type_votes = tuple(
            votes + (kind == entity_type)
            for kind, votes in zip(ENTITY_TYPES, self.type_votes, strict=True)
        )


def count_names(texts: Iterable[str], tagger: Tagger) -> dict[str, Tally]:
    tallies: dict[str, Tally] = defaultdict(Tally)
    for text in texts:
        cues = Cues(text)
        names = set()
        for start, end, entity_type in tagger.tag(text):
            name = collapse(text[start:end])
            if not 1 < len(name) <= MAX_NAME_LENGTH:
                continue
            names.add(name)
            tally = tallies[name]
            if entity_type:
                tally.vote(entity_type)
            if not (near := cues.near(start, end)) <= tally.cues:
                tally.cues |= near
        for name in names:
            tallies[name].documents += 1
        _expand_acronyms(names, tallies)
        if len(tallies) > MAX_NAMES_HELD:
            _forget_rarest(tallies)
    return dict(tallies)


def _expand_acronyms(names: set[str], tallies: dict[str, Tally]) -> None:
    """An acronym's expansion is a name in the same document that has its initials."""
    unexplained = [n for n in names if not tallies[n].expansion and looks_like_acronym(n)]
    if unexplained:
        full = {form: n for n in sorted(names) if " " in n for form in initials(name_key(n))}
        for acronym in unexplained:
            tallies[acronym].expansion = full.get(name_key(acronym), "")


def _forget_rarest(tallies: dict[str, Tally]) -> None:
    for name in sorted(tallies, key=lambda name: tallies[name].documents)[: len(tallies) // 2]:
        del tallies[name]


def spelling_variants(documents: Counter[str]) -> dict[str, str]:
    """For each name that has one, a more common name within one slip of the pen."""
    variants = {}
    same_key: dict[str, str] = {}
    # One edit leaves either the start or the end of a name as it was.
    neighbours: dict[str, list[str]] = defaultdict(list)
    for name, _ in documents.most_common():
        key = name_key(name)
        if key in same_key:
            if name.casefold() != same_key[key].casefold():
                variants[name] = same_key[key]
            continue
        same_key[key] = name
        if len(key) < MIN_VARIANT_LENGTH:
            continue
        for block in (neighbours[f"{key[:3]}-"], neighbours[f"-{key[-3:]}"]):
            near = process.extractOne(key, block, scorer=OSA.distance, score_cutoff=1)
            if near and is_respelling(key, near[0]):
                variants.setdefault(name, same_key[near[0]])
            block.append(key)
    return variants


def is_respelling(key: str, near_key: str) -> bool:
    """`Russian` and `Democrats` are other words, not other spellings."""
    shorter, longer = sorted((key, near_key), key=len)
    return longer not in (f"{shorter}s", f"{shorter}n", f"{shorter}i", f"{shorter}y")
