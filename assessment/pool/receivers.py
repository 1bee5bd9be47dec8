from django.db.models.signals import post_save
from django.dispatch import receiver

from annotator.campaigns.models import Campaign, Member
from annotator.slots.signals import slots_changed
from assessment.pool.models import Pool
from core.faults import Conflict


@receiver(post_save, sender=Campaign)
def open_pool(instance: Campaign, created: bool, raw: bool, **_: object) -> None:
    if created and not raw:
        Pool.objects.create(campaign=instance)


@receiver(slots_changed)
def keep_pooled_slots(actor: Member, slot: str, removed: bool, **_: object) -> None:
    if removed and actor.campaign.items.filter(slot=slot).exists():
        raise Conflict(f"The pool has responses for {slot}, so it cannot be removed.")
