"""Which seat a judgment fills."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from annotator.campaigns.models import Member
from assessment.judging.barriers import barred_queries, is_qualified
from assessment.judging.models import Skip
from assessment.pool.items import Pooled
from assessment.pool.locking import Terms
from assessment.pool.models import KEY_PURPOSES, QUEUED_PURPOSES, Judgment, Purpose, Seat
from assessment.qualification.models import Attempt, Question, Reference
from core.database import update_rows
from core.faults import Conflict, Forbidden
from core.leases import LEASE
from core.prepared import Given, Prepared, holds, stored


class SeatRow(NamedTuple):
    id: int
    purpose: str
    holder: int | None
    done: bool
    is_free: bool


@Prepared
def _seats() -> QuerySet[Any, Any]:
    free = Q(holder=None) | Q(lease_ends__lte=Given("now"))
    seats = Seat.objects.filter(item=Given("item")).order_by("pk")
    return seats.values_list("pk", "purpose", "holder", "done", holds(free))


class Seating:
    """The seats on one item, as they concern one person. The caller holds the pool."""

    def __init__(self, item: Pooled, actor: Member, terms: Terms, now: datetime) -> None:
        self.item, self.actor, self.terms, self.now = item, actor, terms, now
        self.seats = [SeatRow(*row) for row in _seats(item=item.id, now=now)]

    def take(self, purpose: str | None, *, done: bool) -> str:
        """Fill the person's seat, or reopen it. `purpose` is that of a judgment being replaced."""
        user = self.actor.user_id
        fitting = [seat for seat in self.seats if purpose in (None, seat.purpose)]
        seat = min(
            (seat for seat in fitting if seat.holder == user),
            key=lambda seat: seat.done,
            default=None,
        )
        if purpose and not seat:
            # A judgment that was imported closed its seat without holding it.
            seat = next((seat for seat in fitting if seat.done and not seat.holder), None)
        elif not seat:
            seat = self._late_seat()
        purpose = seat.purpose if seat else purpose or Purpose.OVERLAP
        if purpose == Purpose.QUALIFICATION:
            self._require_open_test()
        ends = self.now + LEASE
        if seat:
            update_rows(
                Seat, ("holder_id", "done", "lease_ends"), [(user, done, stored(ends), seat.id)]
            )
        else:
            self.actor.campaign.seats.create(
                item_id=self.item.id, purpose=purpose, holder_id=user, done=done, lease_ends=ends
            )
        return purpose

    def _late_seat(self) -> SeatRow | None:
        """For someone whose seat went to another: a free one, or else None for an added one."""
        if not is_qualified(self.actor, self.terms):
            raise Forbidden("Pass the qualification test before you judge.")
        if self.item.query_id in barred_queries(self.actor):
            raise Forbidden("You annotated this entity, so someone else assesses it.")
        Skip.objects.filter(assessor=self.actor.user_id, item=self.item.id).delete()
        queued = (seat for seat in self.seats if seat.purpose in QUEUED_PURPOSES)
        return next((seat for seat in queued if seat.is_free and not seat.done), None)

    def _require_open_test(self) -> None:
        asked = Question.objects.filter(item=self.item.id, attempt__assessor=self.actor.user_id)
        if not asked.filter(attempt__state=Attempt.State.OPEN).exists():
            raise Conflict("That test was handed in, and its answers stand.")


def judged_alone(item_id: int, user_id: int) -> bool:
    """Whether an item is one person's alone, so that others' class labels may show on it."""
    seats = Seat.objects.filter(item=item_id)
    others = Judgment.objects.current().filter(item=item_id, purpose__in=KEY_PURPOSES)
    return not (
        seats.exclude(holder=user_id, purpose=Purpose.PRODUCTION).exists()
        or others.exclude(assessor=user_id).exists()
        or Reference.objects.filter(item=item_id).exists()
    )
