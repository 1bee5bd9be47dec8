"""Starting background work."""

import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.move import file_move_safe
from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile
from django.db import IntegrityError, transaction
from django.utils.module_loading import import_string

from core.faults import Fault
from core.jobs.models import Job
from core.people.models import User


@dataclass(frozen=True)
class Outcome:
    message: str
    warnings: Sequence[Fault] = ()


# Called as function(job, progress, **arguments). It must be safe to run twice.
JobFunction = Callable[..., Outcome | None]


def start_job(
    title: str,
    function: JobFunction,
    *,
    actor: User | None,
    scope: int | None,
    uploads: Sequence[UploadedFile] = (),
    merge_key: str = "",
    **arguments: Any,
) -> Job:
    job = Job(
        title=title[:200],
        function=name_of(function),
        arguments=arguments,
        actor=actor,
        scope=scope,
        merge_key=merge_key,
        uploads=[place_for(upload) for upload in uploads],
    )
    try:
        for upload, path in zip(uploads, job.paths, strict=True):
            keep_upload(upload, path)
        job.save()
    except Exception:
        # On a full disk, half an upload would keep it full.
        job.discard_uploads()
        raise
    # A broker that is down is logged, and the job is sent again later.
    transaction.on_commit(lambda: send(job.pk), robust=True)
    return job


def request_job(title: str, function: JobFunction, *, scope: int, **arguments: Any) -> None:
    """Have housekeeping done soon. A burst of requests for one campaign becomes one job."""
    merge_key = f"{function.__name__}:{scope}"
    waiting = Job.objects.filter(merge_key=merge_key, state=Job.State.QUEUED)
    with transaction.atomic(savepoint=False):
        # The lock keeps a worker from starting before the caller's change is committed.
        if waiting.select_for_update().exists():
            return
    with suppress(IntegrityError), transaction.atomic():
        start_job(title, function, actor=None, scope=scope, merge_key=merge_key, **arguments)


def send(job_id: int) -> None:
    # Imported here, since most processes never start a job and Celery is slow to import.
    import_string(settings.CELERY_APP).send_task("keywright.run_job", [job_id])


def place_for(upload: UploadedFile) -> str:
    """Each file keeps its name, which may name a run, in a folder of its own."""
    name = (upload.name or "upload").encode()[-200:].decode(errors="ignore")
    return f"{uuid.uuid4().hex}/{name}"


def keep_upload(upload: UploadedFile, path: Path) -> None:
    path.parent.mkdir(parents=True)
    if isinstance(upload, TemporaryUploadedFile):
        file_move_safe(upload.temporary_file_path(), str(path))
    else:
        path.write_bytes(upload.read())


def name_of(function: JobFunction) -> str:
    return f"{function.__module__}.{function.__name__}"
