"""What a kit's entity is called, and where a document mentions it."""

import re
from collections.abc import Iterable

from annotator.kits.models import Kit
from search.engine.highlight import raw_spans
from search.engine.query import AnyOf, Exact, Phrase
from search.engine.words import words_of

MOST_NAMES = 15
SUFFIX = re.compile("co|company|corp|corporation|group|holdings|inc|ltd|plc|ag|sa|nv|jr|sr|iii?")
LONGEST_ACRONYM = 4


def fillers_of(kit: Kit, slot: str) -> list[str]:
    """Those found so far, then those already known."""
    found = kit.fills.filter(slot=slot, removed=False).values_list("filler", flat=True)
    return [*found, *kit.query.known_fillers.filter(slot=slot).values_list("text", flat=True)]


def names_of(kit: Kit) -> list[str]:
    """The query's name, then its aliases."""
    aliases = fillers_of(kit, f"{kit.query.entity_type.lower()}:alternate_names")
    return list(dict.fromkeys(filter(words_of, [kit.query.name, *aliases])))[:MOST_NAMES]


def short_name(kit: Kit) -> str:
    """How a story goes on after the first mention: a surname, or a name without its 'Inc'."""
    words = kit.query.name.replace(",", " ").split() or [kit.query.name]
    while len(words) > 1 and SUFFIX.fullmatch(words[-1].lower().replace(".", "")):
        words.pop()
    return words[-1] if kit.query.entity_type == "PER" else " ".join(words)


def any_name(names: Iterable[str]) -> AnyOf:
    """Acronyms keep their case, so that WHO is not every 'who'."""
    return AnyOf(
        tuple(
            Exact(name)
            if name.isupper() and len(name) <= LONGEST_ACRONYM
            else Phrase(words_of(name))
            for name in filter(words_of, names)
        )
    )


def mentions_in(raw: str, kit: Kit) -> list[tuple[int, int]]:
    return raw_spans(any_name([*names_of(kit), short_name(kit)]), raw)
