"""What is holding a campaign up."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from annotator.campaigns.models import Campaign, Query
from assessment.judging.barriers import never_met
from assessment.judging.models import Skip
from assessment.pool.models import QUEUED_PURPOSES, Pool, Purpose
from assessment.qualification.models import Attempt
from core.jobs.models import Job
from core.jobs.status import job_row, worker_is_up
from core.wording import counted

NO_WORKER = (
    "No worker is running. Annotating and judging go on, but uploads wait and the pool’s order "
    "is not improved. Start one on the server with “keywright serve”."
)
FAILURES_SHOWN_FOR = timedelta(days=7)
MOST_FAILURES = 5


@dataclass(frozen=True)
class Alert:
    """`url` is the page on which to mend it, if there is one."""

    text: str
    url: str = ""


def alerts_of(campaign: Campaign, now: datetime) -> list[Alert]:
    worker = [] if worker_is_up() else [Alert(NO_WORKER)]
    staffing = [
        Alert(text, reverse(page, args=[campaign.name])) for text, page in short_staffed(campaign)
    ]
    return [*worker, *failed_jobs(campaign, now), *staffing]


def failed_jobs(campaign: Campaign, now: datetime) -> Iterator[Alert]:
    """Those that have not been tried again."""
    jobs = Job.objects.filter(scope=campaign.pk)
    again = jobs.filter(function=OuterRef("function"), pk__gt=OuterRef("pk"))
    failed = jobs.filter(~Exists(again), state="failed", touched__gt=now - FAILURES_SHOWN_FOR)
    for job in map(job_row, failed.order_by("-pk")[:MOST_FAILURES]):
        first_fault = f" {job.faults[0]}" if job.faults else ""
        yield Alert(f"The job “{job.title}” failed. {job.message}{first_fault}")


def short_staffed(campaign: Campaign) -> Iterator[tuple[str, str]]:
    annotators = campaign.members.filter(is_annotator=True).values("user")
    if count := campaign.kits.exclude(state="finished").exclude(annotator__in=annotators).count():
        kits = counted(count, "unfinished kit")
        yield f"People who are no longer annotators hold {kits}.", "assignments"

    assessors = set(campaign.members.filter(is_assessor=True).values_list("user", flat=True))
    if not assessors:
        return
    pool = Pool.objects.get(pk=campaign.pk)
    seats = campaign.seats.filter(done=False)
    if len(assessors) < pool.overlap_assessors and seats.filter(purpose=Purpose.OVERLAP).exists():
        needed = f"The overlap needs {pool.overlap_assessors} assessors"
        yield f"{needed}, and the campaign has {len(assessors)}.", "people"
    if barred := barred_to_all(campaign, assessors):
        entities = counted(len(barred), "entity", "entities")
        yield (
            f"Nobody may judge {entities}, such as {barred[0].name}, "
            "because every assessor annotated them. Add an assessor, or allow it in Settings.",
            "people",
        )
    if count := met_by_all(campaign, assessors):
        yield (
            f"Nobody is left to judge {counted(count, 'response')} in the queue: "
            "every assessor has judged them already or skipped them. Add an assessor.",
            "people",
        )
    attempts = Attempt.objects.filter(campaign=campaign, assessor__in=assessors).order_by("pk")
    latest = list(dict(attempts.values_list("assessor", "state")).values())
    if pool.pass_mark is not None and (count := latest.count(Attempt.State.FAILED)):
        people = counted(count, "assessor")
        yield f"{people} failed the test, and cannot work until you allow it.", "qualification"


def met_by_all(campaign: Campaign, assessors: set[int]) -> int:
    """How many items have a seat that the queue can serve to none of these people."""
    seats = campaign.seats.filter(done=False, purpose__in=QUEUED_PURPOSES, holder=None)
    # Only skips can use up everyone for a first opinion, and most seats are for those.
    seats = seats.filter(~Q(purpose=Purpose.PRODUCTION) | Q(item__in=Skip.objects.values("item")))
    for person in assessors:
        seats = seats.exclude(*never_met(person))
    return seats.values("item").distinct().count()


def barred_to_all(campaign: Campaign, assessors: set[int]) -> list[Query]:
    if campaign.annotators_assess_own:
        return []
    annotated = defaultdict(set)
    for query, person in campaign.kits.values_list("query", "annotator"):
        annotated[query].add(person)
    barred = [query for query, people in annotated.items() if assessors <= people]
    waiting = campaign.seats.filter(done=False, item__query=OuterRef("pk"))
    return list(campaign.queries.filter(Exists(waiting), pk__in=barred))
