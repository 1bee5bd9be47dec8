"""What a kit's entity is called."""

from annotator.kbp.slots import Slot
from annotator.kits.models import Kit

SUFFIXES = {"co", "corp", "corporation", "inc", "ltd", "plc", "ag", "sa", "nv", "jr", "sr", "iii"}


def alias_slot(kit: Kit) -> str:
    return f"{kit.query.entity_type.lower()}:alternate_names"


def is_alias_slot(slot: Slot) -> bool:
    return slot.name.endswith(":alternate_names")


def names_of(kit: Kit) -> list[str]:
    """The query's name, then the knowledge base's aliases and those found so far."""
    known = kit.query.known_fillers.filter(slot=alias_slot(kit)).values_list("text", flat=True)
    found = kit.fills.filter(slot=alias_slot(kit), removed=False).values_list("filler", flat=True)
    return list(dict.fromkeys([kit.query.name, *known, *found]))


def short_name(kit: Kit) -> str:
    """How a story goes on after the first mention: a surname, or a name without its 'Inc'."""
    words = kit.query.name.replace(",", " ").split() or [kit.query.name]
    while len(words) > 1 and words[-1].lower().replace(".", "") in SUFFIXES:
        words.pop()
    return words[-1] if kit.query.entity_type == "PER" else " ".join(words)
