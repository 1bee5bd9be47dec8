from django.conf import settings
from django.db import models

from annotator.campaigns.models import Campaign


class Guideline(models.Model):
    """One version of what a campaign says of a slot. Version 0 is built in, and has no row."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="guidelines")
    slot = models.CharField(max_length=100)
    version = models.PositiveIntegerField()
    text = models.TextField()
    examples = models.JSONField(default=list)
    counterexamples = models.JSONField(default=list)
    cues = models.JSONField(default=list)
    note = models.TextField(blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "slot", "version"], name="one_guideline_per_version"
            )
        ]

    def __str__(self) -> str:
        return f"{self.slot}, version {self.version}"
