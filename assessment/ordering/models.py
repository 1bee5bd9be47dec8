import secrets

from django.db import models

from annotator.campaigns.models import Campaign
from assessment.methods.ordering.plan import USUAL_SAMPLE_SHARES, Plan


def new_seed() -> int:
    return secrets.randbits(31)


class Ordering(models.Model):
    """How a campaign's queue is to be ordered, and how far the worker has got with that."""

    campaign = models.OneToOneField(
        Campaign, models.PROTECT, primary_key=True, related_name="ordering"
    )
    order = models.CharField(max_length=20, default="model")
    sample_share = models.FloatField(null=True)  # null is the order's usual share
    seed = models.PositiveIntegerField(default=new_seed)
    # The fixed model.
    trained_on = models.CharField(max_length=100, blank=True)
    weights = models.JSONField(default=dict)

    # Grows when the runs or the choices above change, which calls for ranking every seat.
    version = models.PositiveIntegerField(default=0)
    ranked_version = models.PositiveIntegerField(default=0)
    # A job takes a ticket before it reads the pool, and may not write after a later ticket has.
    last_ticket = models.PositiveIntegerField(default=0)
    written_ticket = models.PositiveIntegerField(default=0)
    lowest_rank = models.BigIntegerField(default=0)
    ranked_at = models.DateTimeField(null=True)
    ranked_judged = models.PositiveIntegerField(default=0)
    # The id of the judgment that calls for the next ranking.
    due_at_judgment = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.order} order of {self.campaign}"

    @property
    def plan(self) -> Plan:
        usual = USUAL_SAMPLE_SHARES.get(self.order, 0.0)
        share = usual if self.sample_share is None else self.sample_share
        return Plan(self.order, share, self.seed, self.weights)


class StoredReport(models.Model):
    """The latest result of an analysis that is too slow to make while a page waits."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    kind = models.CharField(max_length=30)
    revision = models.BigIntegerField()  # of the pool
    judged = models.PositiveIntegerField()
    at = models.DateTimeField()
    data = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "kind"], name="one_report_of_a_kind")
        ]

    def __str__(self) -> str:
        return f"{self.kind} of {self.campaign}"
