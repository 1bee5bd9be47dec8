"""Leasing seats. Every purpose is served alike, lowest rank first."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.campaigns.models import Member, Role
from assessment.judging.barriers import (
    barred_queries,
    is_qualified,
    never_met,
    none_of,
    not_skipped,
)
from assessment.judging.gold import mix_in_gold
from assessment.judging.models import Skip
from assessment.pool.items import Pooled, find_item
from assessment.pool.locking import Terms, hold_pool
from assessment.pool.models import QUEUED_PURPOSES, UNJUDGED, Item, Purpose, Seat
from core.leases import LEASE, open_to
from core.prepared import Given, Prepared, holds

# Seats are leased this many at a time, so that neighbours in the queue go to one person.
STRETCH = 20
# With fewer open seats than this, nobody leases ahead, so that all have work until the end.
PLENTY = 3 * STRETCH


class State(StrEnum):
    OPEN = "open"
    TEST = "test"  # the person has yet to pass the test, and gets only its items
    SPENT = "spent"  # the budget is


class Held(NamedTuple):
    seat: int
    purpose: str
    ends_soon: bool
    verdict: str
    item: Pooled


@dataclass(frozen=True)
class Lease:
    state: State
    items: list[Pooled]
    # Those that the caller said it has, and that are no longer this person's to judge.
    gone: list[str]


@transaction.atomic
def lease_items(
    count: int, *, have: Collection[str] = (), actor: Member, now: datetime | None = None
) -> Lease:
    """The next items for this person to judge, leaving out the digests in `have`."""
    actor.require(Role.ASSESSOR)
    return top_up(hold_pool(actor.campaign), count, have, actor, now or timezone.now())


def top_up(terms: Terms, count: int, have: Collection[str], actor: Member, now: datetime) -> Lease:
    """`lease_items`, for a caller that holds the pool."""
    if is_qualified(actor, terms):
        state, held = _production(terms, count, have, actor, now)
    else:
        state = State.TEST
        held = [one for one in _held(actor, now) if one.purpose == Purpose.QUALIFICATION]
    digests = {one.item.digest for one in held}
    items = [one.item for one in held if one.item.digest not in have]
    return Lease(state, items[:count], [digest for digest in have if digest not in digests])


def _production(
    terms: Terms, count: int, have: Collection[str], actor: Member, now: datetime
) -> tuple[State, list[Held]]:
    barred = barred_queries(actor)
    left = None if terms.budget is None else terms.budget - judged_count(actor.campaign_id)
    spent = left is not None and left <= 0

    def is_unfit(one: Held) -> bool:
        return one.item.query_id in barred or (spent and one.verdict == UNJUDGED)

    def servable() -> list[Held]:
        held = [one for one in _held(actor, now) if one.purpose != Purpose.QUALIFICATION]
        if unfit := [one.seat for one in held if is_unfit(one)]:
            release_seats(Seat.objects.filter(pk__in=unfit))
        return [one for one in held if one.seat not in unfit]

    held = servable()
    if any(one.ends_soon for one in held):
        Seat.claim([one.seat for one in held], actor.user_id, now)
    lacking = count - sum(one.item.digest not in have for one in held)
    if lacking > 0 and (seats := _choose(lacking, barred, left, actor, now)):
        Seat.claim([seat.pk for seat in seats], actor.user_id, now)
        mix_in_gold(seats, terms.gold_share, actor, now)
        held = servable()
    return State.SPENT if spent else State.OPEN, held


def _choose(
    lacking: int, barred: set[int], left: int | None, actor: Member, now: datetime
) -> list[Seat]:
    """Open seats for this person, one on each item. `left` is what remains of the budget."""
    if left is not None:
        people = list(actor.campaign.members.values_list("user", flat=True))
        held = Seat.objects.filter(holder__in=people, holder__isnull=False, done=False)
        under_way = held.filter(
            item__campaign=actor.campaign, lease_ends__gt=now, item__verdict=UNJUDGED
        )
        left -= under_way.values("item").distinct().count()
    window = _open_seats.top(
        lacking + PLENTY,
        Seat,
        campaign=actor.campaign_id,
        user=actor.user_id,
        now=now,
        barred=barred,
        # Second opinions on what is judged cost no part of the budget.
        unaffordable=[UNJUDGED] if left is not None and left <= 0 else [],
    )
    wanted = max(lacking, STRETCH) if len(window) == lacking + PLENTY else lacking
    by_item: dict[int, Seat] = {}
    for seat in window:
        by_item.setdefault(seat.item_id, seat)
    return list(by_item.values())[: min(wanted, left) if left and left > 0 else wanted]


@Prepared
def _open_seats() -> QuerySet[Seat]:
    user: Any = Given("user")
    now: Any = Given("now")
    unfit = Q(query__in=Given("barred")) | Q(verdict__in=Given("unaffordable"))
    seats = Seat.objects.filter(campaign=Given("campaign"), done=False).filter(
        open_to(user, now),
        *never_met(user),
        none_of(Item.objects.filter(unfit, pk=OuterRef("item"))),
        purpose__in=QUEUED_PURPOSES,
    )
    return seats.order_by("rank", "pk")


@Prepared
def _held_rows() -> QuerySet[Any, Any]:
    user = Given("user")
    seats = Seat.objects.filter(
        not_skipped(user), holder=user, campaign=Given("campaign"), done=False
    )
    ends_soon = holds(Q(lease_ends__lt=Given("soon")))
    item = (f"item__{name}" for name in Pooled._fields)
    return seats.values_list("rank", "pk", "purpose", ends_soon, "item__verdict", *item)


def _held(actor: Member, now: datetime) -> list[Held]:
    rows = _held_rows(campaign=actor.campaign_id, user=actor.user_id, soon=now + LEASE * 0.9)
    # Asked to sort them, SQLite would walk the whole queue in order of rank.
    return [Held(row[1], row[2], row[3], row[4], Pooled._make(row[5:])) for row in sorted(rows)]


@Prepared
def _judged() -> QuerySet[Any, Any]:
    items = Item.objects.filter(~Q(verdict=UNJUDGED), campaign=Given("campaign"))
    return items.values("campaign").annotate(total=Count("*")).values_list("total")


def judged_count(campaign_id: int) -> int:
    return sum(total for (total,) in _judged(campaign=campaign_id))


def release_seats(seats: QuerySet[Seat]) -> None:
    seats.filter(done=False, purpose__in=QUEUED_PURPOSES).update(holder=None, lease_ends=None)


@transaction.atomic
def skip_item(digest: str, *, actor: Member) -> None:
    """Leave an item to someone else."""
    actor.require(Role.ASSESSOR)
    hold_pool(actor.campaign)
    item = find_item(actor.campaign, digest)
    release_seats(Seat.objects.filter(item=item.id, holder=actor.user))
    if Skip.objects.get_or_create(assessor=actor.user, item_id=item.id)[1]:
        actor.log("item.skipped", slot=item.slot, filler=item.filler)


def skips_of(member: Member) -> QuerySet[Skip]:
    # With a join, SQLite would start from the campaign's items and not from the few skips.
    here = Exists(member.campaign.items.filter(pk=OuterRef("item")))
    return Skip.objects.filter(here, assessor=member.user)


@transaction.atomic
def restore_skipped(*, actor: Member) -> None:
    actor.require(Role.ASSESSOR)
    if count := skips_of(actor).delete()[0]:
        actor.log("skips.restored", count=count)
