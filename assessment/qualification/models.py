from django.conf import settings
from django.db import models

from annotator.campaigns.models import Campaign
from assessment.pool.models import Item


class Reference(models.Model):
    """A judged item whose standing verdict assessors are measured against."""

    class Use(models.TextChoices):
        TEST = "test"
        GOLD = "gold"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    item = models.OneToOneField(Item, models.PROTECT, related_name="reference")
    use = models.CharField(max_length=4, choices=Use)

    def __str__(self) -> str:
        return f"{self.use}: {self.item}"


class Attempt(models.Model):
    """One sitting of the test, or a coordinator's waiver of it."""

    class State(models.TextChoices):
        OPEN = "open"
        PASSED = "passed"
        FAILED = "failed"
        RETRY = "retry"  # failed, and allowed another
        WAIVED = "waived"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    assessor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    state = models.CharField(max_length=6, choices=State, default=State.OPEN)
    right = models.PositiveIntegerField(null=True)
    total = models.PositiveIntegerField(default=0)
    ended = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "assessor"], name="attempts_of_a_person")]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "assessor"],
                condition=models.Q(state="open"),
                name="one_open_attempt",
            )
        ]

    def __str__(self) -> str:
        return f"{self.assessor}: {self.state}"


class Question(models.Model):
    """Both verdicts are copied when the test is handed in, so that its result never changes."""

    attempt = models.ForeignKey(Attempt, models.PROTECT, related_name="questions")
    item = models.ForeignKey(Item, models.PROTECT, related_name="+", db_index=False)
    expected = models.CharField(max_length=1)
    given = models.CharField(max_length=1, default="")

    def __str__(self) -> str:
        return str(self.item)
