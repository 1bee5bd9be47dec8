from django.conf import settings
from django.db import models

from assessment.pool.models import Item


class Skip(models.Model):
    """An item that the queue keeps from one person until they ask for it back."""

    assessor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    item = models.ForeignKey(Item, models.PROTECT, related_name="+", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assessor", "item"], name="one_skip")]

    def __str__(self) -> str:
        return f"{self.item}, skipped by {self.assessor}"
