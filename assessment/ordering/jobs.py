"""The background work of ordering. Each job imports its methods, which are slow to load."""

from typing import Any

from django.db.models import F, QuerySet

from annotator.campaigns.access import job_actor
from annotator.campaigns.models import Campaign
from assessment.ordering.models import Ordering
from assessment.pool.models import Judgment
from core.jobs.actions import Outcome, request_job
from core.jobs.models import Job
from core.progress import Progress


def latest_judgment() -> QuerySet[Judgment, Any]:
    """The last id in any campaign: a clock that costs nothing, and can only run fast."""
    return Judgment.objects.order_by("-pk").values_list("pk", flat=True)[:1]


def request_ranking(campaign: Campaign) -> None:
    request_job("Order the pool", rank_pool_job, scope=campaign.pk)


def rank_all_again(campaign: Campaign) -> None:
    Ordering.objects.filter(pk=campaign.pk).update(version=F("version") + 1)
    request_ranking(campaign)


def rank_pool_job(job: Job, progress: Progress) -> None:
    """The estimates follow in the same job, so that the worker holds the pool once, not twice."""
    from assessment.ordering.analysis import analyse, estimates_are_old
    from assessment.ordering.ranking import rank_pool

    campaign = job_actor(job).campaign
    rank_pool(campaign)
    if estimates_are_old(campaign):
        analyse(campaign)


def estimates_job(job: Job, progress: Progress) -> Outcome:
    from assessment.ordering.analysis import analyse

    analyse(job_actor(job).campaign, progress)
    return Outcome("The estimates are up to date.")


def curves_job(job: Job, progress: Progress) -> Outcome:
    from assessment.ordering.analysis import draw_curves

    draw_curves(job_actor(job).campaign, progress)
    return Outcome("The curves are up to date.")


def combined_runs_job(job: Job, progress: Progress) -> Outcome:
    from assessment.ordering.analysis import combine_runs

    combine_runs(job_actor(job).campaign, progress)
    return Outcome("The combined runs are ready.")


def train_fixed_job(job: Job, progress: Progress, source: int) -> Outcome:
    from assessment.methods.ordering.fixed import train
    from assessment.ordering.actions import keep_fixed_model
    from assessment.ordering.snapshot import Snapshot

    teacher = Campaign.objects.get(pk=source)
    snapshot = Snapshot(teacher)
    keep_fixed_model(teacher.name, train(snapshot.features, snapshot.judged), actor=job_actor(job))
    return Outcome(f"Trained on {len(snapshot.judged):,} judgments of {teacher.name}.")
