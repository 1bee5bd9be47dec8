from django.db import models

from annotator.campaigns.models import Campaign, Query


class Subset(models.Model):
    """Queries that are scored apart, such as those with confusable names."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="subsets")
    name = models.CharField(max_length=100)
    queries = models.ManyToManyField(Query, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_subset_name")]

    def __str__(self) -> str:
        return self.name
