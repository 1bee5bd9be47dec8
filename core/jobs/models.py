import shutil
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone


class Job(models.Model):
    """Background work. This row is the truth; a Celery message only says to look at it."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    title = models.CharField(max_length=200)
    function = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # The campaign's id, as in the event log.
    scope = models.BigIntegerField(null=True, db_index=True)
    # Housekeeping jobs with one key are one job while they wait, and leave no row once done.
    merge_key = models.CharField(max_length=100, blank=True)
    # Paths under the uploads folder, in the order given.
    uploads = models.JSONField(default=list)

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)
    # When it was last sent to the broker or, while it runs, last known to be alive.
    touched = models.DateTimeField(default=timezone.now)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(null=True)
    message = models.TextField(blank=True)
    faults = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["merge_key"],
                condition=models.Q(state="queued") & ~models.Q(merge_key=""),
                name="one_waiting_job_for_a_key",
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def paths(self) -> list[Path]:
        return [uploads_folder() / name for name in self.uploads]

    def discard_uploads(self) -> None:
        for path in self.paths:
            shutil.rmtree(path.parent, ignore_errors=True)


class Worker(models.Model):
    name = models.CharField(max_length=300, unique=True)
    seen = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


def uploads_folder() -> Path:
    return settings.KEYWRIGHT_HOME / "uploads"
