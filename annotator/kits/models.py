from django.conf import settings
from django.db import models
from django.db.models import F, Q

from annotator.campaigns.models import Campaign, Member, Query
from annotator.kits.timer import Timer


class State(models.TextChoices):
    NEW = "new", "Not started"
    RUNNING = "running", "Running"
    PAUSED = "paused", "Paused"
    FINISHED = "finished", "Finished"


class Ending(models.TextChoices):
    BY_HAND = "by_hand", "Finished"
    TIME = "time", "Time ran out"
    REASSIGNED = "reassigned", "Handed on"


class Kit(models.Model):
    """One person's timed work on one query."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="kits")
    query = models.ForeignKey(Query, models.PROTECT, related_name="kits")
    annotator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="kits")
    # Practice never reaches a run. It is compared with the finished kit `answer_from`.
    practice = models.BooleanField(default=False)
    answer_from = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    state = models.CharField(max_length=10, choices=State, default=State.NEW)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    budget_seconds = models.PositiveIntegerField()
    used_seconds = models.FloatField(default=0)
    beat = models.DateTimeField(null=True)

    assigned = models.DateTimeField(auto_now_add=True)
    started = models.DateTimeField(null=True)
    # Stays set while the kit is reopened.
    finished = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["query", "annotator"], name="one_kit_each"),
            models.UniqueConstraint(
                fields=["annotator"], condition=Q(state="running"), name="one_running_kit"
            ),
            models.CheckConstraint(
                condition=Q(used_seconds__lte=F("budget_seconds")), name="kit_within_budget"
            ),
        ]

    def __str__(self) -> str:
        return f"Kit {self.pk}"

    @property
    def timer(self) -> Timer:
        return Timer(self.budget_seconds, self.used_seconds, self.beat)

    def log(self, kind: str, actor: Member, /, **data: object) -> None:
        actor.log(kind, kit=self.pk, query=self.query.code, **data)

    def set_timer(self, timer: Timer) -> None:
        self.used_seconds, self.beat = timer.used, timer.beat


class Receipt(models.Model):
    """The idempotency key of a write that was made in a kit."""

    kit = models.ForeignKey(Kit, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kit", "key"], name="one_write_per_key")]

    def __str__(self) -> str:
        return self.key
