from django.db import models

from annotator.campaigns.models import Campaign, Query


class Ruling(models.Model):
    """An adjudicator's word on a query, or a line of an imported gold file. The latest stands."""

    query = models.ForeignKey(Query, models.PROTECT, related_name="rulings")
    link = models.CharField(max_length=200)
    entity_type = models.CharField(max_length=3, blank=True)
    same_as = models.ForeignKey(Query, models.PROTECT, null=True, related_name="+")
    # Only an imported line has these.
    cluster = models.TextField(blank=True)
    genre = models.TextField(blank=True)
    web_search = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.link


class LinkRun(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="link_runs", db_index=False)
    name = models.CharField(max_length=255)
    links = models.JSONField()  # by query id
    answers = models.PositiveIntegerField()
    imported = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_link_run")]

    def __str__(self) -> str:
        return self.name
