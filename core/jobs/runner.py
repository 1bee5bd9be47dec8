"""Running jobs in a worker, and finding those that a crash or a lost message left behind."""

import logging
import os
import socket
import time
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import close_old_connections
from django.db.models import F, Q
from django.utils import timezone
from django.utils.module_loading import import_string

from core.faults import BadInput, Fault, Refused
from core.jobs.actions import Outcome, send
from core.jobs.models import Job, Worker
from core.outages import outage_behind
from core.progress import Progress

logger = logging.getLogger(__name__)

BEAT = timedelta(seconds=3)
PRESUMED_DEAD = timedelta(seconds=30)
RESEND_AFTER = timedelta(seconds=10)
MAX_ATTEMPTS = 3
MAX_FAULTS_KEPT = 1000

running_here: set[int] = set()


def run_job(job_id: int) -> None:
    now = timezone.now()
    # Housekeeping waits for its like to end, or a slow job would pile up beside itself.
    running = Job.objects.filter(~abandoned(now), ~Q(merge_key=""), state=Job.State.RUNNING)
    if Job.objects.filter(pk=job_id, merge_key__in=running.values("merge_key")).exists():
        return
    claimable = Q(state=Job.State.QUEUED) | abandoned(now)
    # A job's own long transaction can keep `watch` from saying that it is alive.
    if job_id in running_here or not Job.objects.filter(claimable, pk=job_id).update(
        state=Job.State.RUNNING, touched=now, attempts=F("attempts") + 1
    ):
        return
    running_here.add(job_id)
    try:
        job = Job.objects.get(pk=job_id)
        finish(job, *attempt(job))
    finally:
        running_here.discard(job_id)
    if job.merge_key:
        for waiting in Job.objects.filter(merge_key=job.merge_key, state=Job.State.QUEUED):
            send(waiting.pk)


def abandoned(now: datetime) -> Q:
    return Q(state=Job.State.RUNNING, touched__lt=now - PRESUMED_DEAD)


def attempt(job: Job) -> tuple[Job.State, str, Sequence[Fault]]:
    if job.attempts > MAX_ATTEMPTS:
        return Job.State.FAILED, f"The worker stopped {MAX_ATTEMPTS} times during this job.", ()
    try:
        outcome = import_string(job.function)(job, reporter(job), **job.arguments) or Outcome("")
    except BadInput as error:
        return Job.State.FAILED, "Not accepted. Nothing was changed.", error.faults
    except Refused as refusal:
        return Job.State.FAILED, str(refusal), ()
    except Exception as error:
        if outage := outage_behind(error):
            return Job.State.FAILED, str(outage), ()
        logger.exception("Job %s (%s) failed", job.pk, job.title)
        return Job.State.FAILED, "The job failed. The worker's log has the details.", ()
    return Job.State.DONE, outcome.message, outcome.warnings


def reporter(job: Job) -> Progress:
    last = 0.0

    def report(done: int, total: int | None, message: str, /) -> None:
        nonlocal last
        if time.monotonic() - last > 0.4:
            last = time.monotonic()
            message = as_uploaded(job, message)
            Job.objects.filter(pk=job.pk).update(done=done, total=total, message=message)

    return report


def as_uploaded(job: Job, text: str) -> str:
    """People know their files by name, not by where the server put them."""
    for path in job.paths:
        text = text.replace(f"{path.parent}{os.sep}", "")
    # Names inside archives may hold bytes that no database takes as text.
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()


def finish(job: Job, state: Job.State, message: str, faults: Sequence[Fault]) -> None:
    if job.merge_key:
        Job.objects.filter(merge_key=job.merge_key, state=Job.State.FAILED).delete()
    if job.merge_key and state == Job.State.DONE:
        job.delete()
        return
    if len(faults) > MAX_FAULTS_KEPT:
        message += f" These are the first {MAX_FAULTS_KEPT:,} of {len(faults):,} messages."
    # If another worker has taken the job over, the outcome and the files are now its own.
    is_ours = Job.objects.filter(pk=job.pk, attempts=job.attempts).update(
        state=state,
        touched=timezone.now(),
        message=as_uploaded(job, message),
        faults=[
            [as_uploaded(job, fault.file), fault.line, as_uploaded(job, fault.cause)]
            for fault in faults[:MAX_FAULTS_KEPT]
        ],
    )
    if is_ours:
        job.discard_uploads()


def watch(now: datetime) -> None:
    """Say that this worker and its jobs are alive, and send again what nobody is doing."""
    Worker.objects.update_or_create(name=socket.gethostname(), defaults={"seen": now})
    Job.objects.filter(pk__in=list(running_here), state=Job.State.RUNNING).update(touched=now)
    waiting = Q(state=Job.State.QUEUED, touched__lt=now - RESEND_AFTER)
    for job_id in list(Job.objects.filter(waiting | abandoned(now)).values_list("pk", flat=True)):
        send(job_id)
    Job.objects.filter(waiting).update(touched=now)


def watch_forever() -> None:
    while True:
        try:
            close_old_connections()
            watch(timezone.now())
        except Exception:
            logger.exception("The worker cannot reach the database or the broker")
        time.sleep(BEAT.total_seconds())
