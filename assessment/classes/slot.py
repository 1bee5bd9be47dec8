"""The classes of a query and slot: as the key has them, and as one person does."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from annotator.kbp.records import ACCEPTED
from annotator.kbp.slots import canonical_name
from assessment.pool.models import Item, Judgment, Placement, Purpose
from core.prepared import Given, Prepared

PER_ORGANISATION = "per:title"
ITEM_COLUMNS = ("pk", "digest", "query", "slot", "filler")
CLASS_COLUMNS = (
    "answer_class",
    "answer_class__label",
    "answer_class__compared",
    "answer_class__named_by",
)


class Placed(NamedTuple):
    """An accepted response, and its class. `author` made the judgment."""

    item: int
    digest: str
    query: int
    slot: str
    filler: str
    answer_class: int
    label: str
    compared: bool
    named_by: int | None
    author: int


def is_per_organisation(slot: str) -> bool:
    """Whether the same words may be several answers: one for each organisation."""
    return canonical_name(slot) == PER_ORGANISATION


def as_key_rows(**where: Any) -> QuerySet[Any, Any]:
    """The items that fit and that the key accepts. One with no class has None for it."""
    accepted = Item.objects.filter(**where, verdict__in=ACCEPTED).order_by("standing_id")
    return accepted.values_list(*ITEM_COLUMNS, *CLASS_COLUMNS, "standing__assessor")


def as_own_rows(user: Any, **where: Any) -> QuerySet[Any, Any]:
    """A person's own placements, oldest first, of the items that fit and that they still accept."""
    said = Judgment.objects.filter(item=OuterRef("item"), assessor=user)
    # As joins, this takes seconds on PostgreSQL while its statistics call the tables empty.
    last = said.exclude(purpose=Purpose.ADJUDICATION).order_by("-pk").values("verdict")[:1]
    fitting = {f"item__{name}": value for name, value in where.items()}
    own = Placement.objects.alias(verdict=Subquery(last)).filter(
        **fitting, verdict__in=ACCEPTED, assessor=user, settles=False
    )
    columns = (f"item__{name}" for name in ITEM_COLUMNS)
    return own.order_by("pk").values_list(*columns, *CLASS_COLUMNS, "assessor")


def latest(rows: Iterable[tuple[Any, ...]]) -> list[Placed]:
    return [Placed(*row) for row in {row[0]: row for row in rows}.values()]


_IN_SLOTS = {"query__in": Given("queries"), "slot__in": Given("slots")}
_in_key = Prepared(lambda: as_key_rows(**_IN_SLOTS, answer_class__isnull=False))
_own = Prepared(lambda: as_own_rows(Given("user"), **_IN_SLOTS))


def key_placements(query_id: int, slot: str) -> list[Placed]:
    return latest(_in_key(queries=[query_id], slots=[slot]))


def own_placements(query_ids: set[int], slots: set[str], user_id: int) -> list[Placed]:
    rows = latest(_own(queries=query_ids, slots=slots, user=user_id))
    return [placed for placed in rows if placed.answer_class]


def by_class(placements: Iterable[Placed]) -> dict[int, list[Placed]]:
    classes: dict[int, list[Placed]] = {}
    for placed in placements:
        if placed.answer_class:
            classes.setdefault(placed.answer_class, []).append(placed)
    return classes


def own_label(members: list[Placed], user_id: int) -> str:
    """A label that someone else gave may tell of their verdicts, so one's own words stand in."""
    return members[0].label if members[0].named_by == user_id else members[0].filler


@dataclass(frozen=True)
class OwnClass:
    """`members` has the filler of each of its responses, by digest. `same_as` takes any of them."""

    label: str
    members: dict[str, str]
    quote: str


def own_classes(
    placements: Iterable[Placed], user_id: int, quotes: dict[int, str]
) -> list[OwnClass]:
    return [
        OwnClass(
            own_label(members, user_id),
            {one.digest: one.filler for one in members},
            quotes.get(members[0].item, ""),
        )
        for members in by_class(placements).values()
    ]
