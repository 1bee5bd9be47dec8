from django.db import models

from annotator.kits.models import Kit


class PastSearch(models.Model):
    kit = models.ForeignKey(Kit, models.PROTECT, related_name="searches")
    query = models.TextField()
    exact = models.BooleanField(default=False)
    filters = models.JSONField(default=dict)
    total = models.PositiveIntegerField()
    from_help = models.BooleanField(default=False)
    at_seconds = models.FloatField()

    def __str__(self) -> str:
        return self.query


class Visit(models.Model):
    """The first time that a document was opened in a kit."""

    kit = models.ForeignKey(Kit, models.PROTECT, related_name="visits", db_index=False)
    docid = models.CharField(max_length=200)
    at_seconds = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kit", "docid"], name="one_visit")]

    def __str__(self) -> str:
        return self.docid
