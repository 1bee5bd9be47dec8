"""The share of the pool that several people judge blind."""

import hashlib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction

from annotator.campaigns.models import Campaign, Member, Role
from annotator.kbp.records import NOT_ASSESSED
from assessment.judging.barriers import tested_items
from assessment.pool.locking import hold_pool
from assessment.pool.models import UNJUDGED, Item, Judgment, Pool, Purpose, Seat
from assessment.pool.scope import within
from core.database import in_batches, insert_rows
from core.faults import Refused

MOST_ASSESSORS = 5
SEATED = (Purpose.PRODUCTION, Purpose.OVERLAP)
# Ahead of everything that the ordering ranks.
FRONT = -1e9


@dataclass(frozen=True)
class OverlapRow:
    share: float
    assessors: int
    allows_unsure: bool
    waiting: int  # overlap seats that are still open
    members: int  # the campaign's assessors


def overlap_row(campaign: Campaign) -> OverlapRow:
    pool = Pool.objects.get(pk=campaign.pk)
    return OverlapRow(
        pool.overlap_share,
        pool.overlap_assessors,
        pool.allows_unsure,
        campaign.seats.filter(purpose=Purpose.OVERLAP, done=False).count(),
        campaign.members.filter(is_assessor=True).count(),
    )


@transaction.atomic
def set_overlap(
    share: float, assessors: int = 2, allows_unsure: bool = False, *, actor: Member
) -> None:
    actor.require(Role.COORDINATOR)
    if not (0 <= share <= 1 and 2 <= assessors <= MOST_ASSESSORS):
        raise Refused(f"The share is from 0 to 1, and is judged by 2 to {MOST_ASSESSORS} people.")
    hold_pool(actor.campaign)
    Pool.objects.filter(pk=actor.campaign.pk).update(
        overlap_share=share, overlap_assessors=assessors, allows_unsure=allows_unsure
    )
    seat_overlap(actor.campaign)
    actor.log("overlap.changed", share=share, assessors=assessors, allows_unsure=allows_unsure)


def lot(salt: str, digest: str) -> float:
    """An item's place in a draw, from 0 to 1. It does not depend on what else is in the pool."""
    drawn = hashlib.blake2b(f"{salt}\t{digest}".encode(), digest_size=6).digest()
    return int.from_bytes(drawn) / 2**48


def seat_overlap(campaign: Campaign, changed: Collection[int] | None = None) -> None:
    """Open and close seats until each item of the share has its number. Hold the pool."""
    pool = Pool.objects.get(pk=campaign.pk)
    open_seats = Seat.objects.filter(within(campaign, changed), done=False)
    wanted: Counter[int] = Counter()
    ranks: dict[int, float] = {}
    if pool.overlap_share:
        ranks = dict(open_seats.filter(purpose=Purpose.PRODUCTION).values_list("item", "rank"))
        chosen = _chosen(campaign, pool.overlap_share, changed)
        judges = _judges(campaign, chosen)
        for item in chosen:
            wanted[item] = pool.overlap_assessors - judges[item] - (item in ranks)

    spare: list[int] = []
    # A seat that someone has taken stays, since their judgment may be on its way.
    overlap_seats = open_seats.filter(purpose=Purpose.OVERLAP).values_list("pk", "item", "holder")
    for seat, item, holder in sorted(overlap_seats, key=lambda seat: seat[2] is None):
        wanted[item] -= 1
        if wanted[item] < 0 and holder is None:
            spare.append(seat)
    for batch in in_batches(spare):
        Seat.objects.filter(pk__in=batch, holder=None).delete()
    insert_rows(
        Seat,
        ("campaign_id", "item_id", "purpose", "rank"),
        (
            (campaign.pk, item, Purpose.OVERLAP.value, ranks.get(item, FRONT))
            for item in sorted(wanted.elements())
        ),
    )


def _chosen(campaign: Campaign, share: float, among: Collection[int] | None) -> list[int]:
    pooled = Item.objects.filter(within(campaign, among, "pk"))
    items = pooled.given() | pooled.exclude(verdict=UNJUDGED)
    rows = items.exclude(verdict=NOT_ASSESSED).values_list("pk", "digest")
    tested = tested_items(campaign)
    return [pk for pk, digest in rows if pk not in tested and lot(campaign.name, digest) < share]


def _judges(campaign: Campaign, items: list[int]) -> Counter[int]:
    judgments = Judgment.objects.current().filter(within(campaign, items), purpose__in=SEATED)
    return Counter(judgments.exclude(verdict=NOT_ASSESSED).values_list("item", flat=True))
