from django.conf import settings
from django.db import models
from django.utils import timezone

from annotator.campaigns.models import Campaign
from assessment.pool.models import Item


class Sample(models.Model):
    """Judged items drawn for a second, blind look. With no target set, they are drawn at random."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="samples")
    share = models.FloatField()
    assessor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    slot = models.CharField(max_length=100, blank=True)
    verdict = models.CharField(max_length=1, blank=True)
    doubted = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"sample {self.pk}"


class Sampled(models.Model):
    item = models.OneToOneField(Item, models.PROTECT, related_name="sampled")
    sample = models.ForeignKey(Sample, models.PROTECT, related_name="drawn")
    verdict = models.CharField(max_length=1)  # what stood when it was drawn

    def __str__(self) -> str:
        return f"{self.item} in {self.sample}"


class Decision(models.Model):
    """Append-only: a case's decisions are numbered from 1, and the last one stands."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="decisions", db_index=False)
    case = models.CharField(max_length=100)
    number = models.PositiveIntegerField()
    decider = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    outcome = models.TextField()
    reason = models.TextField()
    key = models.CharField(max_length=64)  # for idempotency
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "case", "number"], name="one_next_decision")
        ]

    def __str__(self) -> str:
        return self.outcome


class Tag(models.Model):
    """The kind of error that a case shows. The event log keeps the earlier tags."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="tags", db_index=False)
    case = models.CharField(max_length=100)
    category = models.CharField(max_length=40)
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "case"], name="one_tag_a_case")]

    def __str__(self) -> str:
        return self.category
