"""Work that one person holds for a while, and that frees itself if they walk away."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import models

LEASE = timedelta(minutes=20)


class Leased(models.Model):
    holder = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    lease_ends = models.DateTimeField(null=True)
    done = models.BooleanField(default=False, db_default=False)

    class Meta:
        abstract = True

    @classmethod
    def claim(cls, ids: list[int], user_id: int, now: datetime) -> int:
        """Take those of the rows that are free, expired or already ours. Returns how many.

        Only the row's own columns are tested: with a join, PostgreSQL lets two claimants win.
        """
        rows = cls._default_manager.filter(open_to(user_id, now), pk__in=ids, done=False)
        return rows.update(holder_id=user_id, lease_ends=now + LEASE)


def open_to(user_id: int, now: datetime) -> models.Q:
    return models.Q(holder=None) | models.Q(holder=user_id) | models.Q(lease_ends__lte=now)
