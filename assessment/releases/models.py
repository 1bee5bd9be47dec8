from django.conf import settings
from django.db import models

from annotator.campaigns.models import Campaign


class Release(models.Model):
    """A key as it was at one moment. Nothing changes it afterwards."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="releases", db_index=False)
    name = models.CharField(max_length=100)
    note = models.TextField(blank=True)
    creator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    created = models.DateTimeField()
    # The pool's, which tells whether work has gone on since.
    revision = models.BigIntegerField()
    # The fields of a `Check`, and of each `RunScore`.
    checked = models.JSONField()
    scores = models.JSONField()
    # A JSON list of each `Entry`, for comparisons. It is large, so lists defer it.
    entries = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "name"], name="one_release_name")
        ]

    def __str__(self) -> str:
        return self.name


class ReleaseFile(models.Model):
    """Kept in the database, so that a backup holds it."""

    release = models.ForeignKey(Release, models.PROTECT, related_name="files")
    name = models.CharField(max_length=100)
    size = models.BigIntegerField()
    sha256 = models.CharField(max_length=64)
    content = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
