"""Ranking a campaign's seats, in transactions so short that no assessor notices them."""

import time
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from annotator.campaigns.models import Campaign
from assessment.methods.ordering.orders import rank
from assessment.methods.ordering.plan import LEARNING_ORDERS, judgments_between_ranks
from assessment.ordering.jobs import latest_judgment
from assessment.ordering.models import Ordering
from assessment.ordering.snapshot import Snapshot
from assessment.pool.locking import hold_pool
from assessment.pool.models import Purpose, Seat
from core.database import in_batches, update_rows

SEATS_AT_ONCE = 1000
# After new judgments, only the front is rewritten: the next ranking comes long before its end.
SHORTEST_FRONT = 1000
# SQLite's waiting writers poll, and would never find the lock free without a pause.
PAUSE_SECONDS = 0.01


class Ranking(NamedTuple):
    """`ordering` is the row as it was when the ticket was taken."""

    ordering: Ordering
    seat_ids: list[int]
    judged: int

    @property
    def is_whole(self) -> bool:
        return self.ordering.version != self.ordering.ranked_version


def rank_pool(campaign: Campaign) -> None:
    write_ranking(work_out_ranking(campaign))


def work_out_ranking(campaign: Campaign) -> Ranking:
    judged = campaign.items.in_key().count()
    step = judgments_between_ranks(judged)
    row = Ordering.objects.filter(pk=campaign.pk)
    with transaction.atomic():
        due = (latest_judgment().first() or 0) + step
        row.update(last_ticket=F("last_ticket") + 1, due_at_judgment=due)
        ranking = Ranking(row.get(), [], judged)
    if ranking.is_whole:
        return ranking._replace(seat_ids=_seats_in_order(campaign, ranking.ordering))
    if ranking.ordering.order in LEARNING_ORDERS:
        front = max(SHORTEST_FRONT, 5 * step)
        return ranking._replace(seat_ids=_seats_in_order(campaign, ranking.ordering, front))
    return ranking


def _seats_in_order(campaign: Campaign, ordering: Ordering, front: int | None = None) -> list[int]:
    """The second opinions that are owed, however many, and then the `front` of the other seats."""
    seats = campaign.seats.filter(done=False, purpose__in=(Purpose.PRODUCTION, Purpose.OVERLAP))
    if not seats.exists():
        return []
    judged, order = _items_in_order(campaign, ordering)
    # Second opinions on judged items go first, and seats of runs that came meanwhile go last.
    places = dict.fromkeys(judged, -1)
    places.update(zip(order, range(len(order)), strict=True))
    open_seats = seats.values_list("item", "pk").iterator()
    placed = sorted((places.get(item, len(order)), pk) for item, pk in open_seats)
    owed = sum(place < 0 for place, _ in placed)
    return [pk for _, pk in placed[: front and owed + front]]


def _items_in_order(campaign: Campaign, ordering: Ordering) -> tuple[list[int], list[int]]:
    """The ids of the judged items, and of the others from first to last."""
    snapshot = Snapshot(campaign)
    order = rank(snapshot.features, snapshot.judged, ordering.plan)
    return snapshot.item_ids[snapshot.judged.items].tolist(), snapshot.item_ids[order].tolist()


def write_ranking(ranking: Ranking) -> bool:
    """False if a ranking that began later has been written, in which case that one stands.

    Ranks are negative, so that new seats wait behind. A new front goes below all earlier ones.
    """
    ordering, ticket = ranking.ordering, ranking.ordering.last_ticket
    row = Ordering.objects.filter(pk=ordering.pk)
    ours = row.filter(written_ticket__lte=ticket)
    floor = 0 if ranking.is_whole else row.values_list("lowest_rank", flat=True).get()
    lowest = floor - len(ranking.seat_ids)
    for batch in in_batches(enumerate(ranking.seat_ids, start=lowest), SEATS_AT_ONCE):
        with transaction.atomic():
            hold_pool(ordering.campaign)
            if not ours.update(written_ticket=ticket, lowest_rank=lowest):
                return False
            update_rows(Seat, ("rank",), batch)
        time.sleep(PAUSE_SECONDS)
    return bool(
        ours.update(
            written_ticket=ticket,
            ranked_version=ordering.version,
            ranked_at=timezone.now(),
            ranked_judged=ranking.judged,
        )
    )
