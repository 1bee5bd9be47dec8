"""Hiding gold items among the seats that a person leases."""

import random
from collections.abc import Sequence
from datetime import datetime

from django.db.models import Exists, OuterRef

from annotator.campaigns.models import Member
from assessment.judging.barriers import barred_queries, never_met
from assessment.pool.models import QUEUED_PURPOSES, VERDICTS, Item, Purpose, Seat
from assessment.qualification.models import Reference
from core.leases import LEASE


def mix_in_gold(leased: Sequence[Seat], share: float, actor: Member, now: datetime) -> None:
    """Beside about `share` of these seats, put a gold item: on the same entity if there is one."""
    # Rounded at random, so that the share also holds when seats are leased one at a time.
    hosts = random.sample(leased, int(len(leased) * share / (1 - share) + random.random()))
    if not hosts:
        return
    items = Item.objects.only("query", "slot").in_bulk([seat.item_id for seat in hosts])
    # Whoever has met an item as gold cannot give the second opinion that it waits for.
    awaited = Seat.objects.filter(item=OuterRef("item"), purpose__in=QUEUED_PURPOSES, done=False)
    gold = list(
        Reference.objects.exclude(item__query__in=barred_queries(actor))
        .filter(
            *never_met(actor.user_id),
            ~Exists(awaited),
            campaign=actor.campaign,
            use=Reference.Use.GOLD,
            item__verdict__in=VERDICTS,
        )
        .values_list("item", "item__query", "item__slot")
    )
    random.shuffle(gold)
    seats = []
    for host in hosts[: len(gold)]:
        beside = items[host.item_id]
        chosen = min(gold, key=lambda row: (row[1] != beside.query_id, row[2] != beside.slot))
        gold.remove(chosen)
        seats.append(
            Seat(
                campaign=actor.campaign,
                item_id=chosen[0],
                purpose=Purpose.GOLD,
                rank=host.rank,
                holder_id=actor.user_id,
                lease_ends=now + LEASE,
            )
        )
    Seat.objects.bulk_create(seats)
