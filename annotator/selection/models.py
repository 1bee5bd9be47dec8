from django.db import models
from django.db.models import Q

from annotator.campaigns.models import Campaign, Query
from search.kb.spelling import MAX_NAME_LENGTH


class Census(models.Model):
    """One pass of a tagger over the corpus. Pages show the latest that is complete."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    tagger = models.TextField()
    documents = models.PositiveIntegerField()
    kb_entries = models.PositiveIntegerField()
    complete = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.tagger


class TaggedName(models.Model):
    census = models.ForeignKey(Census, models.CASCADE, related_name="names", db_index=False)
    text = models.CharField(max_length=MAX_NAME_LENGTH)
    entity_type = models.CharField(max_length=3, blank=True)
    documents = models.PositiveIntegerField()
    kb_matches = models.PositiveIntegerField()
    # The kinds of fact whose cue words occur near the name, comma-joined, and how many they are.
    likely_facts = models.TextField(blank=True)
    likely_fills = models.PositiveSmallIntegerField()
    is_acronym = models.BooleanField()
    expansion = models.TextField(blank=True)
    variant_of = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["census", "text"], name="one_row_per_name")]
        indexes = [models.Index(fields=["census", "-documents", "text"], name="commonest_names")]

    def __str__(self) -> str:
        return self.text


class RejectedName(models.Model):
    """Held by its text, like a `Pick`, so that it outlives the census."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    text = models.CharField(max_length=MAX_NAME_LENGTH)
    reason = models.CharField(max_length=100, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "text"], name="rejected_once")]

    def __str__(self) -> str:
        return self.text


class Pick(models.Model):
    """A sampled mention. If it is `kept`, it becomes a query."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="picks", db_index=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    docid = models.CharField(max_length=200)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)
    genre = models.CharField(max_length=50, blank=True)
    entity_type = models.CharField(max_length=3, blank=True)
    node_id = models.TextField(blank=True)
    kept = models.BooleanField(default=True)
    query = models.OneToOneField(Query, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "docid", "start", "end"], name="one_pick"),
            models.CheckConstraint(condition=Q(kept=True) | Q(query=None), name="query_is_kept"),
        ]
        indexes = [models.Index(fields=["campaign", "name"], name="picks_by_name")]

    def __str__(self) -> str:
        return f"{self.name} in {self.docid}"
