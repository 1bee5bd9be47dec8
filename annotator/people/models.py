from django.conf import settings
from django.db import models

from annotator.campaigns.models import Campaign


class Invitation(models.Model):
    """A way into a campaign for whoever holds the link. Using or withdrawing it deletes it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="invitations")
    # Only the digest is kept, so a backup gives nobody a way in.
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=150, blank=True)
    email = models.CharField(max_length=254, blank=True)
    site = models.CharField(max_length=100, blank=True)
    roles = models.JSONField()
    # Null for the command line.
    inviter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return self.name or self.email
