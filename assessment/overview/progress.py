"""How much annotation and judging is done, and by whom."""

from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Avg, Count, Max, Min, Q

from annotator.assignments.actions import production_kits
from annotator.campaigns.models import Campaign
from annotator.kits.models import State
from assessment.judging.queue import judged_count
from assessment.overview.pace import WINDOW, Pace, by_day, pace_at, pace_of
from assessment.pool.models import QUEUED_PURPOSES, UNJUDGED, Pool, Purpose
from core.database import day_of
from core.people.models import User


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
    made_here = Q(seconds__isnull=False) | Q(key__isnull=False)
    people = list(
        judgments.values_list("assessor")
        .annotate(
            made=Count("pk"), mean=Avg("seconds"), last=Max("at"), first=Min("at", filter=made_here)
        )
        .order_by("-made")
    )
    users = User.objects.in_bulk([row[0] for row in people])
    assessors = [
        AssessorWork(users[pk].name or users[pk].username, made, mean, last)
        for pk, made, mean, last, _ in people
    ]
    began = min((first for *_, first in people if first), default=None)
    recent = judgments.filter(made_here, at__gt=now - WINDOW)
    counts = dict(recent.values_list(day_of("at")).annotate(made=Count("pk")))
    done = sum(one.judgments for one in assessors)
    pace = pace_at(sum(counts.values()), done, judgments_left(campaign), now, began=began)
    return Judging(pace, by_day(counts, now), assessors)
