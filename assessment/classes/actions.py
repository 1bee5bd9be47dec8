"""Changing classes on the board. A merge moves a whole class, and a split moves to a new one."""

from collections.abc import Sequence

from django.db import transaction

from annotator.campaigns.models import Member, Role
from assessment.classes.boards import accepted_in_view, board_version
from assessment.classes.placing import (
    LABEL_LENGTH,
    PLACEMENT_COLUMNS,
    following,
    new_class,
    unseen_classes,
)
from assessment.classes.slot import Placed, key_placements, own_placements
from assessment.judging.seating import judged_alone
from assessment.pool.items import find_item, no_such_item
from assessment.pool.locking import lock_pool
from assessment.pool.models import AnswerClass, Judgment, Placement, Purpose
from assessment.pool.standing import refresh_standing
from core.database import insert_rows
from core.faults import Conflict, Refused


def _open_board(digest: str, version: str | None, actor: Member) -> dict[str, Placed]:
    """Lock the pool, and read the board that this response is on, by digest."""
    actor.require(Role.ASSESSOR, Role.COORDINATOR)
    lock_pool(actor.campaign)
    item = find_item(actor.campaign, digest)
    accepted = accepted_in_view(actor, query=item.query_id, slot=item.slot)
    board = {one.digest: one for one in accepted}
    if digest not in board:
        raise no_such_item()
    if version not in (None, board_version(accepted, actor)):
        raise Conflict("This board has changed since you opened it. Look again, then repeat that.")
    return board


def _class_of(digest: str, board: dict[str, Placed]) -> Placed:
    if digest not in board or not board[digest].answer_class:
        raise Refused("That response is in no class on this board.")
    return board[digest]


@transaction.atomic
def move_items(
    digests: Sequence[str], to: str | None, *, version: str | None = None, actor: Member
) -> None:
    """Move responses to the class of the response `to` or, with None, to a new class."""
    board = _open_board(digests[0], version, actor)
    if not board.keys() >= set(digests):
        raise Refused("Responses move only between the classes of their own query and slot.")
    moved = [board[digest] for digest in dict.fromkeys(digests)]
    first, user_id = moved[0], actor.user_id
    key = key_placements(first.query, first.slot)
    anchor = _class_of(to, board) if to else None
    if anchor:
        target = anchor.answer_class
    else:
        compared = actor.is_coordinator or not unseen_classes(key, list(board.values()))
        target = new_class(
            first.query, first.slot, first.filler, user_id, key=key, compared=compared
        )
    if actor.is_coordinator:
        rows = [(one.item, user_id, target, True, False) for one in moved]
        insert_rows(Placement, PLACEMENT_COLUMNS, rows)
    else:
        _place_own(moved, target, anchor, key, user_id)
    refresh_standing(actor.campaign, [one.item for one in moved])
    actor.log(
        "class.joined" if anchor else "class.split",
        slot=first.slot,
        responses=len(moved),
        label=anchor.label if anchor else first.filler[:LABEL_LENGTH],
    )


def _place_own(
    moved: list[Placed], target: int, anchor: Placed | None, key: list[Placed], user_id: int
) -> None:
    ids = [one.item for one in moved]
    on_gold = Judgment.objects.current().filter(
        item__in=ids, assessor=user_id, purpose=Purpose.GOLD
    )
    gold = set(on_gold.values_list("item", flat=True))
    rows = [(pk, user_id, target, False, pk in gold) for pk in ids]
    if anchor:
        rows += [row for pk in set(ids) - gold for row in following(pk, anchor, key, user_id)]
    insert_rows(Placement, PLACEMENT_COLUMNS, rows)


@transaction.atomic
def rename_class(digest: str, label: str, *, version: str | None = None, actor: Member) -> None:
    """Name the class of this response."""
    placed = _class_of(digest, _open_board(digest, version, actor))
    AnswerClass.objects.filter(pk=placed.answer_class).update(label=label, named_by=actor.person)
    actor.log("class.renamed", slot=placed.slot, before=placed.label, label=label)


@transaction.atomic
def confirm_classes(digest: str, *, version: str | None = None, actor: Member) -> None:
    """Say that the classes on this response's board are different answers."""
    actor.require(Role.COORDINATOR)
    board = _open_board(digest, version, actor)
    shown = {one.answer_class for one in board.values()}
    AnswerClass.objects.filter(pk__in=shown).update(compared=True)
    actor.log("classes.confirmed", slot=board[digest].slot)


@transaction.atomic
def match_class(digest: str, shared: int | None, *, actor: Member) -> None:
    """Answer whether one's class is one of the rivals that saving a judgment returned."""
    actor.require(Role.ASSESSOR)
    lock_pool(actor.campaign)
    item, user_id = find_item(actor.campaign, digest), actor.user_id
    own = own_placements({item.query_id}, {item.slot}, user_id)
    mine = next((one for one in own if one.item == item.id), None)
    if mine and mine.answer_class == shared:
        return
    key = key_placements(item.query_id, item.slot)
    offered = [None, *unseen_classes(key, own)]
    if not mine or shared not in offered or not judged_alone(item.id, user_id):
        raise Conflict("Those classes have changed since. A coordinator will compare them.")
    if shared:
        moved = [one for one in own if one.answer_class == mine.answer_class]
        _place_own(moved, shared, None, key, user_id)
        refresh_standing(actor.campaign, [one.item for one in moved])
    else:
        AnswerClass.objects.filter(pk=mine.answer_class).update(compared=True)
    actor.log("class.joined" if shared else "class.confirmed", slot=item.slot, label=mine.label)
