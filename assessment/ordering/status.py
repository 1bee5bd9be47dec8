"""Where the ordering and the judging stand."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from django.db.models import QuerySet

from annotator.campaigns.models import Campaign
from assessment.judging.queue import judged_count
from assessment.ordering.jobs import rank_pool_job
from assessment.ordering.models import Ordering
from assessment.pool.models import UNJUDGED, Pool, Purpose, Seat
from core.jobs.actions import name_of
from core.jobs.models import Job
from core.jobs.status import worker_is_up

ASSUMED_JUDGMENTS_AN_HOUR = 120
JUDGMENTS_FOR_PACE = 500
FEWEST_FOR_PACE = 20
LONGEST_WORKING_PAUSE = timedelta(minutes=5)
NO_WORKER = (
    "No worker is running, so the order is not being updated. Assessors can go on: "
    "the queue serves the last order that was worked out."
)
FAILED = "The last attempt to order the pool failed, and the order before it is being served."


@dataclass(frozen=True)
class OrderStatus:
    """`sample_share` is null if the order's usual share, `sampling`, applies."""

    order: str
    sample_share: float | None
    sampling: float
    trained_on: str
    budget: int | None
    judged: int
    waiting: int
    partial: bool
    ranked_at: datetime | None
    ranked_judged: int
    updating: bool
    warning: str


def _waiting(campaign: Campaign) -> QuerySet[Seat]:
    """The first opinions that are still to come. A second may have overtaken one."""
    return campaign.seats.filter(done=False, purpose=Purpose.PRODUCTION, item__verdict=UNJUDGED)


def key_is_partial(campaign: Campaign) -> bool:
    """The coordinator has set a budget, and some of the pool is unjudged."""
    has_budget = Pool.objects.filter(pk=campaign.pk).exclude(budget=None).exists()
    return has_budget and _waiting(campaign).exists()


def order_status(campaign: Campaign) -> OrderStatus:
    ordering = Ordering.objects.get(pk=campaign.pk)
    waiting = _waiting(campaign).count()
    jobs = Job.objects.filter(scope=campaign.pk, function=name_of(rank_pool_job))
    states = set(jobs.values_list("state", flat=True))
    warning = FAILED if Job.State.FAILED in states else ""
    return OrderStatus(
        order=ordering.order,
        sample_share=ordering.sample_share,
        sampling=ordering.plan.sample_share,
        trained_on=ordering.trained_on,
        budget=Pool.objects.get(pk=campaign.pk).budget,
        judged=judged_count(campaign.pk),
        waiting=waiting,
        partial=key_is_partial(campaign),
        ranked_at=ordering.ranked_at,
        ranked_judged=ordering.ranked_judged,
        updating=bool(states - {Job.State.FAILED}),
        warning=NO_WORKER if waiting and not worker_is_up() else warning,
    )


def judgments_an_hour(campaign: Campaign) -> int:
    """The recent pace of all the assessors together, while any of them was at work."""
    made_here = campaign.judgments.filter(purpose=Purpose.PRODUCTION, seconds__isnull=False)
    times = sorted(made_here.order_by("-pk").values_list("at", flat=True)[:JUDGMENTS_FOR_PACE])
    gaps = [late - early for early, late in pairwise(times) if late - early < LONGEST_WORKING_PAUSE]
    working = sum(gaps, timedelta())
    if len(gaps) < FEWEST_FOR_PACE or not working:
        return ASSUMED_JUDGMENTS_AN_HOUR
    return round(len(gaps) * (timedelta(hours=1) / working))
