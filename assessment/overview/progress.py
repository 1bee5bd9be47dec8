"""How much annotation and judging is done, and by whom."""

from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Avg, Count, Max, Min, Q

from annotator.assignments.actions import production_kits
from annotator.campaigns.models import Campaign
from annotator.kits.models import State
from assessment.judging.queue import judged_count
from assessment.overview.pace import WINDOW, Pace, by_day, pace_of
from assessment.pool.models import QUEUED_PURPOSES, UNJUDGED, Pool, Purpose


@dataclass(frozen=True)
class AssessorWork:
    name: str
    judgments: int
    mean_seconds: float | None
    last: datetime


@dataclass(frozen=True)
class Judging:
    """Second opinions and reviews count as work. Imported judgments are done, but set no pace."""

    pace: Pace
    by_day: dict[date, int]
    assessors: list[AssessorWork]


def annotation_pace(campaign: Campaign, now: datetime) -> Pace:
    kits = production_kits(campaign)
    finished = [at for (at,) in kits.filter(state=State.FINISHED).values_list("finished") if at]
    began = kits.aggregate(first=Min("started"))["first"]
    return pace_of(finished, len(finished), kits.count() - len(finished), now, began=began)


def judgments_left(campaign: Campaign) -> int:
    seats = campaign.seats.filter(done=False, purpose__in=QUEUED_PURPOSES)
    budget = Pool.objects.get(pk=campaign.pk).budget
    if budget is None:
        return seats.count()
    firsts = seats.filter(purpose=Purpose.PRODUCTION, item__verdict=UNJUDGED).count()
    allowed = max(budget - judged_count(campaign.pk), 0)
    return min(firsts, allowed) + seats.exclude(item__verdict=UNJUDGED).count()


def judging_progress(campaign: Campaign, now: datetime) -> Judging:
    judgments = campaign.judgments.current().filter(purpose__in=QUEUED_PURPOSES)
    people = (
        judgments.values_list("assessor__name", "assessor__username")
        .annotate(made=Count("pk"), mean=Avg("seconds"), last=Max("at"))
        .order_by("-made")
    )
    assessors = [AssessorWork(name or username, *work) for name, username, *work in people]
    made_here = judgments.filter(Q(seconds__isnull=False) | Q(key__isnull=False))
    recent = list(made_here.filter(at__gt=now - WINDOW).values_list("at", flat=True))
    began = made_here.aggregate(first=Min("at"))["first"]
    done = sum(one.judgments for one in assessors)
    pace = pace_of(recent, done, judgments_left(campaign), now, began=began)
    return Judging(pace, by_day(recent, now), assessors)
