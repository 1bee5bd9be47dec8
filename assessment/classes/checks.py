"""What looks wrong in the accepted responses of an entity."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product

from annotator.fills.checks import fold
from annotator.fills.dates import normalise_date
from annotator.kbp.rules import Rules
from annotator.kbp.slots import canonical_name
from assessment.classes.slot import Placed, by_class, is_per_organisation

KINDS = {
    "no_class": "No class",
    "several": "Several answers",
    "same_words": "Same words twice",
    "not_compared": "Not compared",
    "contradiction": "Contradiction",
}
# The first date of each pair cannot come after the second.
IN_ORDER = (
    ("per:date_of_birth", "per:date_of_death"),
    ("org:date_founded", "org:date_dissolved"),
)
# Nobody fills two slots of one group.
EXCLUSIVE = (
    ("per:parents", "per:children", "per:siblings", "per:spouse", "per:other_family"),
    ("org:parents", "org:subsidiaries"),
)


@dataclass(frozen=True)
class Concern:
    """`kind` is no_class, several, same_words, not_compared or contradiction."""

    slot: str
    kind: str
    text: str

    @property
    def name(self) -> str:
        return KINDS[self.kind]


def concerns_of(accepted: Iterable[Placed], rules: Rules, *, in_key: bool) -> list[Concern]:
    """For one entity. That classes were not compared is said only `in_key`: it tells of others."""
    slots: dict[str, list[Placed]] = defaultdict(list)
    for placed in accepted:
        slots[placed.slot].append(placed)
    within = [
        Concern(slot, kind, text)
        for slot, members in slots.items()
        for kind, text in _within_slot(slot, members, rules)
        if in_key or kind != "not_compared"
    ]
    across = [
        Concern(one.slot, "contradiction", text) for *pair, text in _across(slots) for one in pair
    ]
    return list(dict.fromkeys(within + across))


def _within_slot(slot: str, members: list[Placed], rules: Rules) -> Iterator[tuple[str, str]]:
    classes = by_class(members)
    if loose := sum(not one.answer_class for one in members):
        yield (
            "no_class",
            f"{loose} correct {'responses have' if loose > 1 else 'response has'} no class.",
        )
    if len(classes) < 2:
        return
    if slot in rules.slots and rules.slots[slot].single:
        yield "several", f"This slot takes one answer, and has {len(classes)} classes."
    if not all(first.compared for first, *_ in classes.values()):
        yield "not_compared", "Different people made these classes, and nobody has compared them."
    if not is_per_organisation(slot):
        homes: dict[str, int] = {}
        for one in members:
            if (
                one.answer_class
                and homes.setdefault(fold(one.filler), one.answer_class) != one.answer_class
            ):
                yield "same_words", f"“{one.filler}” is in more than one class."


def _across(slots: dict[str, list[Placed]]) -> Iterator[tuple[Placed, Placed, str]]:
    fillers = {
        canonical_name(slot): {fold(one.filler): one for one in members}
        for slot, members in slots.items()
    }
    for begins, ends in IN_ORDER:
        for first, last in product(
            fillers.get(begins, {}).values(), fillers.get(ends, {}).values()
        ):
            if _is_before(last.filler, first.filler):
                yield (
                    first,
                    last,
                    f"{last.slot} ({last.filler}) is before {first.slot} ({first.filler}).",
                )
    for group in EXCLUSIVE:
        for these, those in combinations([fillers.get(slot, {}) for slot in group], 2):
            for words in sorted(these.keys() & those.keys()):
                one, other = these[words], those[words]
                yield one, other, f"“{one.filler}” fills both {one.slot} and {other.slot}."


def _is_before(text: str, other: str) -> bool:
    """Only as far as both dates are known."""
    first, second = normalise_date(text, None), normalise_date(other, None)
    if not first or not second:
        return False
    known = min(f"{first.text}X".index("X"), f"{second.text}X".index("X"))
    return first.text[:known] < second.text[:known]
