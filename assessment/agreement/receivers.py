from collections.abc import Collection

from django.dispatch import receiver

from annotator.campaigns.models import Campaign
from assessment.agreement.overlap import seat_overlap
from assessment.pool.signals import runs_changed


@receiver(runs_changed)
def seat_new_items(campaign: Campaign, changed: Collection[int] | None = None, **_: object) -> None:
    seat_overlap(campaign, changed)
