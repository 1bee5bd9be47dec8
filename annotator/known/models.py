from django.db import models

from annotator.campaigns.models import Campaign


class SlotFields(models.Model):
    """The infobox fields that fill a slot in this campaign, in place of the built-in ones."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    slot = models.CharField(max_length=100)
    fields = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "slot"], name="one_field_list")]

    def __str__(self) -> str:
        return self.slot
