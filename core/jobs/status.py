"""What people see of jobs."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from core.faults import Fault
from core.jobs.models import Job, Worker

WORKER_SILENCE = timedelta(seconds=15)
NO_WORKER = "No worker is running. This job starts as soon as one does (`keywright serve`)."


@dataclass(frozen=True)
class JobRow:
    """`faults` are the reasons if the job failed, and warnings if it is done."""

    id: int
    title: str
    state: str
    created: datetime
    done: int
    total: int | None
    message: str
    faults: list[Fault]
    stalled: bool


def worker_is_up() -> bool:
    return Worker.objects.filter(seen__gt=timezone.now() - WORKER_SILENCE).exists()


def job_row(job: Job) -> JobRow:
    stalled = job.state in (Job.State.QUEUED, Job.State.RUNNING) and not worker_is_up()
    return JobRow(
        id=job.pk,
        title=job.title,
        state=job.state,
        created=job.created,
        done=job.done,
        total=job.total,
        message=NO_WORKER if stalled else job.message,
        faults=[Fault(*fault) for fault in job.faults],
        stalled=stalled,
    )
