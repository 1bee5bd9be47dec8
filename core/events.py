"""The append-only log of who changed what."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from core.database import insert_row
from core.people.models import User


class Event(models.Model):
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=60)
    # Null for the command line and for background work.
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    # The campaign's id. It is no foreign key, since campaigns are a layer above this one.
    scope = models.BigIntegerField(null=True, db_index=True)
    data = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.kind


def log_event(kind: str, actor: User | None, scope: int | None = None, /, **data: object) -> None:
    actor_id = actor and actor.pk
    insert_row(Event, at=timezone.now(), kind=kind, actor_id=actor_id, scope=scope, data=data)
