"""The pool, and what people have said of it."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from annotator.campaigns.models import Campaign, Query
from annotator.kbp.records import Answer
from core.leases import Leased

# Beside the verdicts that a key can hold (`annotator.kbp.records`):
UNJUDGED = ""  # of an item; of a judgment, that it only takes back the one it replaces
UNSURE = "U"  # of a judgment: counts in agreement, never in the key
DISPUTED = "D"  # of an item

# What an assessor may say of a filler, and of its justification.
VERDICTS = {"C": "Correct", "X": "Inexact", "R": "Redundant", "W": "Wrong"}
JUSTIFICATIONS = {"C": "Correct", "S": "Too short", "L": "Too long", "W": "Wrong"}
VERDICT_NAMES = VERDICTS | {
    "I": "Not assessed",
    UNSURE: "Unsure",
    DISPUTED: "Disputed",
    UNJUDGED: "Unjudged",
}

ANSWER_COLUMNS = ("query__code", *Answer._fields[1:])


class Purpose(models.TextChoices):
    PRODUCTION = "production"
    OVERLAP = "overlap"
    REVIEW = "review"
    ADJUDICATION = "adjudication"
    GOLD = "gold"
    QUALIFICATION = "qualification"


KEY_PURPOSES = (Purpose.PRODUCTION, Purpose.OVERLAP, Purpose.REVIEW, Purpose.ADJUDICATION)
# Anyone may take such a seat. Gold and qualification seats are made for one person.
QUEUED_PURPOSES = (Purpose.PRODUCTION, Purpose.OVERLAP, Purpose.REVIEW)


class Pool(models.Model):
    campaign = models.OneToOneField(Campaign, models.PROTECT, primary_key=True, related_name="pool")
    # Grows with each change of runs, judgments or classes; see `lock_pool`.
    revision = models.BigIntegerField(default=0)
    # The queue closes once this many items are judged, and the key is marked as partial.
    budget = models.PositiveIntegerField(null=True)
    overlap_share = models.FloatField(default=0)
    overlap_assessors = models.PositiveSmallIntegerField(default=2)
    allows_unsure = models.BooleanField(default=False)
    # Set while assessors must pass the test kit before they get work.
    pass_mark = models.FloatField(null=True)
    gold_share = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"pool of {self.campaign}"


class AnswerClass(models.Model):
    """Fillers that mean the same answer. `number` is the one that the key file shows."""

    query = models.ForeignKey(Query, models.PROTECT, related_name="+", db_index=False)
    slot = models.CharField(max_length=100)
    number = models.PositiveIntegerField()
    label = models.TextField()
    # False while nobody has compared it with the classes that others had already made.
    compared = models.BooleanField(default=True, db_default=True)
    named_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["query", "slot", "number"], name="one_class_number")
        ]

    def __str__(self) -> str:
        return self.label


class ItemQuerySet(models.QuerySet["Item"]):
    def in_key(self) -> "ItemQuerySet":
        return self.exclude(standing=None)

    def given(self) -> "ItemQuerySet":
        """Those that a run gives, which is not withdrawn."""
        responses = Response.objects.filter(item=models.OuterRef("pk"), run__withdrawn=False)
        return self.filter(models.Exists(responses))


class Item(models.Model):
    """A distinct response, provenance included, judged once for all the runs that gave it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="items", db_index=False)
    # Assessors know an item only by this, since ids follow the order in which runs arrived.
    digest = models.CharField(max_length=32)
    query = models.ForeignKey(Query, models.PROTECT, related_name="items", db_index=False)
    slot = models.CharField(max_length=100)
    filler = models.TextField()
    docid = models.TextField()
    filler_spans = models.TextField()
    entity_spans = models.TextField()
    justification_spans = models.TextField()

    # Derived from judgments and placements, by `standing.refresh_standing` alone.
    verdict = models.CharField(max_length=1, default=UNJUDGED, db_default=UNJUDGED)
    standing = models.ForeignKey(
        "Judgment", models.PROTECT, null=True, related_name="+", db_index=False
    )
    answer_class = models.ForeignKey(
        AnswerClass, models.PROTECT, null=True, related_name="items", db_index=False
    )

    objects = ItemQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "digest"], name="one_item")]
        indexes = [
            models.Index(fields=["query", "slot"], name="items_of_a_slot"),
            models.Index(fields=["campaign", "verdict"], name="items_by_verdict"),
            models.Index(
                fields=["campaign"], condition=~models.Q(verdict=UNJUDGED), name="judged_items"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.slot}: {self.filler}"

    @property
    def answer(self) -> Answer:
        return Answer(self.query.code, *(getattr(self, name) for name in Answer._fields[1:]))


class Run(models.Model):
    """A system's output or, with `annotator` set, a person's fills."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="runs")
    name = models.CharField(max_length=200)
    team = models.CharField(max_length=200)
    is_manual = models.BooleanField(default=False)
    annotator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    version = models.PositiveIntegerField(default=1)
    withdrawn = models.BooleanField(default=False)
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_run_name")]

    def __str__(self) -> str:
        return self.name


class Response(models.Model):
    """A line of a run's current version. A run may give one item twice."""

    run = models.ForeignKey(Run, models.PROTECT, related_name="responses")
    item = models.ForeignKey(Item, models.PROTECT, related_name="responses")
    line = models.PositiveIntegerField()
    confidence = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"{self.run}, line {self.line}"


class Seat(Leased):
    """One person's turn at one item. The queue serves open seats, lowest `rank` first."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="seats", db_index=False)
    item = models.ForeignKey(Item, models.PROTECT, related_name="seats", db_index=False)
    purpose = models.CharField(max_length=15, choices=Purpose, db_default=Purpose.PRODUCTION)
    rank = models.FloatField(db_default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "holder", "purpose"], name="one_seat_a_person")
        ]
        indexes = [
            models.Index(
                fields=["campaign", "rank", "id"], condition=models.Q(done=False), name="the_queue"
            ),
            models.Index(
                fields=["holder", "campaign"],
                condition=models.Q(done=False, holder__isnull=False),
                name="held_seats",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.purpose} seat {self.pk}"


class JudgmentQuerySet(models.QuerySet["Judgment"]):
    def current(self) -> "JudgmentQuerySet":
        """What people say now: neither replaced nor a mere undo."""
        return self.filter(replacement=None).exclude(verdict=UNJUDGED)


class Judgment(models.Model):
    """Append-only: an undo or a revision is a new row that `replaces` this one."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="judgments")
    item = models.ForeignKey(Item, models.PROTECT, related_name="judgments")
    # With an index, SQLite would find one item's rows by reading all of a person's.
    assessor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    purpose = models.CharField(max_length=15, choices=Purpose, db_default=Purpose.PRODUCTION)
    verdict = models.CharField(max_length=1)
    justification = models.CharField(max_length=1, db_default="")
    other_columns = models.TextField(db_default="")  # as in `KeyRow`
    comment = models.TextField(db_default="")
    flagged = models.BooleanField(db_default=False)
    guideline_version = models.PositiveIntegerField(db_default=0)
    seconds = models.FloatField(null=True)  # time on screen; null if made elsewhere
    at = models.DateTimeField(default=timezone.now)
    replaces = models.OneToOneField("self", models.PROTECT, null=True, related_name="replacement")
    key = models.CharField(max_length=64, null=True)  # for idempotency

    objects = JudgmentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["assessor", "key"],
                condition=models.Q(key__isnull=False),
                name="one_judgment_a_key",
            ),
            models.UniqueConstraint(
                fields=["item", "assessor", "purpose"],
                condition=models.Q(replaces=None),
                name="one_line_of_judgments",
            ),
            models.CheckConstraint(
                condition=models.Q(verdict__in=[*"CXRWI", UNSURE, UNJUDGED]), name="known_verdict"
            ),
        ]
        indexes = [
            models.Index(fields=["campaign"], condition=models.Q(flagged=True), name="flags")
        ]

    def __str__(self) -> str:
        return f"{self.verdict} by {self.assessor}"


class Placement(models.Model):
    """Append-only: a person's latest row for an item is the class they hold it to be in."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="placements")
    # With an index, SQLite would find one item's rows by reading all of a person's.
    assessor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    answer_class = models.ForeignKey(AnswerClass, models.PROTECT, null=True, related_name="+")
    # Made on the board, in view of everyone's work: it settles the key, and is no blind opinion.
    settles = models.BooleanField(db_default=False)
    # Made on a gold item: its author sees it like any other, and the key never does.
    on_gold = models.BooleanField(db_default=False)

    def __str__(self) -> str:
        return f"{self.item} in {self.answer_class}"
