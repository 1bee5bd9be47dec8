from django.db import models
from django.db.models import Q

from annotator.campaigns.models import Query
from annotator.kits.models import Kit


class Link(models.Model):
    """What an annotator says a query refers to. A change adds a row, and the new one is current.

    `link` is a KB id, NIL, or empty once withdrawn. One person's NIL mentions of the same entity
    share a `cluster`, in all of their kits.
    """

    kit = models.ForeignKey(Kit, models.PROTECT, related_name="links")
    query = models.ForeignKey(Query, models.PROTECT, related_name="links")
    link = models.CharField(max_length=200, blank=True)
    cluster = models.CharField(max_length=64, blank=True)
    entity_type = models.CharField(max_length=3, blank=True)
    web_search = models.BooleanField(default=False)
    key = models.CharField(max_length=64)
    current = models.BooleanField(default=True)
    at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["kit", "query"], condition=Q(current=True), name="one_current_link"
            ),
            models.CheckConstraint(
                condition=(Q(link="NIL") & ~Q(cluster="")) | (~Q(link="NIL") & Q(cluster="")),
                name="only_nil_has_a_cluster",
            ),
        ]

    def __str__(self) -> str:
        return self.link
