"""A campaign's background jobs."""

from collections.abc import Sequence
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from annotator.campaigns.models import Campaign, Member, Role
from core.jobs.actions import JobFunction, name_of, start_job
from core.jobs.models import Job
from core.jobs.status import JobRow, job_row

RECENT = 5


def start_campaign_job(
    title: str,
    function: JobFunction,
    uploads: Sequence[UploadedFile] = (),
    *,
    actor: Member,
    **arguments: Any,
) -> JobRow:
    actor.require(Role.COORDINATOR)
    if uploads:
        others = f" and {len(uploads) - 1} more" if len(uploads) > 1 else ""
        title = f"{title}: {uploads[0].name}{others}"
    job = start_job(
        title, function, actor=actor.person, scope=actor.campaign_id, uploads=uploads, **arguments
    )
    return job_row(job)


def recent_jobs(campaign: Campaign, *functions: JobFunction) -> list[JobRow]:
    """The latest jobs of these functions or, with none named, of any."""
    jobs = Job.objects.filter(scope=campaign.pk).order_by("-pk")
    if functions:
        jobs = jobs.filter(function__in=map(name_of, functions))
    return [job_row(job) for job in jobs[:RECENT]]
