"""Putting a response in a class, as part of judging it. Callers hold the pool."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from rapidfuzz.fuzz import token_set_ratio

from annotator.fills.checks import fold
from assessment.classes.slot import (
    Placed,
    by_class,
    is_per_organisation,
    key_placements,
    own_placements,
)
from assessment.pool.items import Pooled
from assessment.pool.models import AnswerClass, Item, Placement
from core.database import insert_row, insert_rows
from core.faults import Refused
from core.prepared import Given, Prepared

PLACEMENT_COLUMNS = ("item_id", "assessor_id", "answer_class_id", "settles", "on_gold")
Row = tuple[int, int, int, bool, bool]
LABEL_LENGTH = 200


@dataclass(frozen=True)
class SharedClass:
    """A class that someone else made. As on a card, a `quote` tells equal titles apart."""

    id: int
    label: str
    quote: str = ""


@dataclass(frozen=True)
class Choice:
    """With neither, a response joins the class that has the same words, or else a new one."""

    same_as: str | None = None  # the digest of a response that gives the same answer
    apart: bool = False  # it is none of the answers that this person has seen


@Prepared
def _numbers() -> QuerySet[Any, Any]:
    classes = AnswerClass.objects.filter(query=Given("query"), slot=Given("slot"))
    return classes.values_list("pk", "number")


def new_class(
    query_id: int, slot: str, label: str, user_id: int, *, key: list[Placed], compared: bool
) -> int:
    rows = _numbers(query=query_id, slot=slot)
    # A class that is out of the key, as on a disputed item, cannot be compared with this one now.
    if dormant := {pk for pk, _ in rows} - {one.answer_class for one in key}:
        AnswerClass.objects.filter(pk__in=dormant).update(compared=False)
    return insert_row(
        AnswerClass,
        query_id=query_id,
        slot=slot,
        number=max((number for _, number in rows), default=0) + 1,
        label=label[:LABEL_LENGTH],
        compared=compared,
        named_by_id=user_id,
    )


def unseen_classes(key: list[Placed], own: list[Placed]) -> dict[int, list[Placed]]:
    """The key's classes in which this person has put nothing."""
    mine = {placed.item for placed in own}
    seen = {placed.answer_class for placed in (*own, *(one for one in key if one.item in mine))}
    return {pk: members for pk, members in by_class(key).items() if pk not in seen}


def place_own(item: Pooled, choice: Choice, user_id: int, *, on_gold: bool) -> list[SharedClass]:
    """Record this person's own, blind opinion. Returns classes that it may be the same as."""
    key = key_placements(item.query_id, item.slot)
    own = [
        one for one in own_placements({item.query_id}, {item.slot}, user_id) if one.item != item.id
    ]
    unseen = unseen_classes(key, own)
    # An anchor whose judgment was lost to a conflict must not cost this judgment too.
    anchor = next((one for one in own if one.digest == choice.same_as), None)
    if not anchor and not choice.apart:
        anchor = _same_words(item, own)
    found = anchor or _same_item_or_words(item, [one for ones in unseen.values() for one in ones])
    if found:
        chosen, compared = found.answer_class, found.compared
    else:
        compared = not unseen
        chosen = new_class(
            item.query_id, item.slot, item.filler, user_id, key=key, compared=compared
        )
    rows = [(item.id, user_id, chosen, False, on_gold)]
    if anchor and not on_gold:
        rows += following(item.id, anchor, key, user_id)
    insert_rows(Placement, PLACEMENT_COLUMNS, rows)
    unseen.pop(chosen, None)
    return [] if compared or len(rows) > 1 else likeliest_first(item, unseen)


def following(item_id: int, anchor: Placed, key: list[Placed], user_id: int) -> list[Row]:
    """Where the key has put an anchor in another class than its own, a response follows it there.

    Otherwise a class that the board merged away, or a second opinion's, would come into the key.
    """
    in_key = {one.item: one for one in key}
    is_anothers = item_id in in_key and in_key[item_id].author != user_id
    target = in_key.get(anchor.item, anchor).answer_class
    if is_anothers or target == anchor.answer_class:
        return []
    return [(item_id, user_id, target, True, False)]


def place_in_key(item: Pooled, choice: Choice, user_id: int) -> None:
    """An adjudicator's word on the class. With no choice made, a class that it has stays."""
    key = [one for one in key_placements(item.query_id, item.slot) if one.item != item.id]
    found = None
    if choice.same_as:
        if not (found := next((one for one in key if one.digest == choice.same_as), None)):
            raise Refused("That response is in no class of this slot.")
    elif not choice.apart:
        if Item.objects.filter(pk=item.id, placements__on_gold=False).exists():
            return
        found = _same_words(item, key)
    chosen = (
        found.answer_class
        if found
        else new_class(
            item.query_id,
            item.slot,
            item.filler,
            user_id,
            key=key,
            compared=choice.apart or not key,
        )
    )
    insert_rows(Placement, PLACEMENT_COLUMNS, [(item.id, user_id, chosen, True, False)])


def _same_words(item: Pooled, placements: list[Placed]) -> Placed | None:
    if is_per_organisation(item.slot):
        return None
    words = fold(item.filler)
    return next((one for one in placements if fold(one.filler) == words), None)


def _same_item_or_words(item: Pooled, placements: list[Placed]) -> Placed | None:
    itself = next((one for one in placements if one.item == item.id), None)
    return itself or _same_words(item, placements)


def likeness(filler: str, other: str) -> float:
    """From 0 to 100, which is also the score of a name that is part of the other."""
    return token_set_ratio(fold(filler), fold(other))


def likeliest_first(item: Pooled, classes: dict[int, list[Placed]]) -> list[SharedClass]:
    ranked = sorted(
        classes.values(),
        key=lambda members: -max(likeness(item.filler, one.filler) for one in members),
    )
    return [SharedClass(members[0].answer_class, members[0].label) for members in ranked]
