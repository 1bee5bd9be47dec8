"""The classes of one query and slot: as the key has them, and as one person does."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from annotator.kbp.records import ACCEPTED
from annotator.kbp.slots import canonical_name
from assessment.pool.models import Item, Judgment, Placement
from core.prepared import Given, Prepared

PER_ORGANISATION = "per:title"


class Placed(NamedTuple):
    item: int
    digest: str
    filler: str
    answer_class: int
    label: str
    compared: bool
    named_by: int | None


def is_per_organisation(slot: str) -> bool:
    """Whether the same words may be several answers: one for each organisation."""
    return canonical_name(slot) == PER_ORGANISATION


CLASS_COLUMNS = (
    "answer_class",
    "answer_class__label",
    "answer_class__compared",
    "answer_class__named_by",
)


@Prepared
def _in_key() -> QuerySet[Any, Any]:
    items = Item.objects.filter(query=Given("query"), slot=Given("slot")).exclude(answer_class=None)
    return items.order_by("standing_id").values_list("pk", "digest", "filler", *CLASS_COLUMNS)


def key_placements(query_id: int, slot: str) -> list[Placed]:
    return [Placed(*row) for row in _in_key(query=query_id, slot=slot)]


def own_rows(user: Any) -> QuerySet[Placement]:
    """A person's own placements, oldest first, of items that they still accept."""
    accepted = Judgment.objects.current().filter(
        item=OuterRef("item"), assessor=user, verdict__in=ACCEPTED
    )
    return Placement.objects.filter(Exists(accepted), assessor=user, settles=False).order_by("pk")


OWN_COLUMNS = ("item", "item__digest", "item__filler", *CLASS_COLUMNS)


@Prepared
def _own() -> QuerySet[Any, Any]:
    in_slot = Item.objects.filter(query=Given("query"), slot=Given("slot"))
    return own_rows(Given("user")).filter(item__in=in_slot).values_list(*OWN_COLUMNS)


def latest(rows: Any) -> list[Placed]:
    by_item = {row[0]: Placed(*row) for row in rows}
    return [placed for placed in by_item.values() if placed.answer_class]


def own_placements(query_id: int, slot: str, user_id: int) -> list[Placed]:
    return latest(_own(query=query_id, slot=slot, user=user_id))


def by_class(placements: list[Placed]) -> dict[int, list[Placed]]:
    classes: dict[int, list[Placed]] = {}
    for placed in placements:
        classes.setdefault(placed.answer_class, []).append(placed)
    return classes


def own_label(members: list[Placed], user_id: int) -> str:
    """A label that someone else gave may tell of their verdicts, so one's own words stand in."""
    return members[0].label if members[0].named_by == user_id else members[0].filler


@dataclass(frozen=True)
class OwnClass:
    """`item` is one of its responses, by which `same_as` names the class."""

    item: str
    label: str
    fillers: list[str]


def own_classes(placements: list[Placed], user_id: int) -> list[OwnClass]:
    return [
        OwnClass(
            members[0].digest,
            own_label(members, user_id),
            list(dict.fromkeys(member.filler for member in members)),
        )
        for members in by_class(placements).values()
    ]
