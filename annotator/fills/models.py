from django.db import models
from django.db.models import F, Q

from annotator.kbp.records import Span
from annotator.kits.models import Kit

LONGEST_FILLER = 200


class Fill(models.Model):
    """An answer that an annotator marked. A removed one keeps its row, for undo to restore."""

    kit = models.ForeignKey(Kit, models.PROTECT, related_name="fills", db_index=False)
    # The idempotency key of the write that added it. A page knows it before the server answers.
    key = models.CharField(max_length=64)
    version = models.PositiveIntegerField(default=1)
    removed = models.BooleanField(default=False)

    slot = models.CharField(max_length=100)
    single = models.BooleanField(default=False)
    filler = models.CharField(max_length=LONGEST_FILLER)
    folded = models.TextField()  # the filler, as duplicates are compared

    docid = models.CharField(max_length=200)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    source_text = models.TextField()
    # Lists of [docid, start, end]. A relative date also rests on its document's own date.
    date_spans = models.JSONField(default=list)
    justification = models.JSONField(default=list)
    mentions = models.JSONField(default=list)
    quotes = models.JSONField(default=list)  # what a reader sees of each justification span

    guideline_version = models.PositiveIntegerField(default=0)
    found_at_seconds = models.FloatField(default=0)
    from_help = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["kit", "key"], name="one_fill_per_key"),
            models.UniqueConstraint(
                fields=["kit", "slot", "folded"], condition=Q(removed=False), name="no_fill_twice"
            ),
            models.UniqueConstraint(
                fields=["kit", "slot"],
                condition=Q(removed=False, single=True),
                name="one_fill_in_a_single_slot",
            ),
            models.CheckConstraint(condition=Q(start__lte=F("end")), name="fill_span_in_order"),
        ]

    def __str__(self) -> str:
        return self.filler

    @property
    def span(self) -> Span:
        return Span(self.docid, self.start, self.end)

    @property
    def filler_spans(self) -> list[Span]:
        return [self.span, *(Span(*span) for span in self.date_spans)]

    @property
    def justification_spans(self) -> list[Span]:
        return [Span(*span) for span in self.justification]

    @property
    def entity_spans(self) -> list[Span]:
        return [Span(*span) for span in self.mentions]


class NoAnswer(models.Model):
    """The annotator looked for this slot's answer and found none."""

    kit = models.ForeignKey(Kit, models.PROTECT, related_name="no_answers", db_index=False)
    slot = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kit", "slot"], name="one_no_answer")]

    def __str__(self) -> str:
        return self.slot
