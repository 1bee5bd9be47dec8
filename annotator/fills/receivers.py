from typing import Any

from django.dispatch import receiver

from annotator.campaigns.models import Member
from annotator.fills.models import Fill
from annotator.slots.signals import slots_changed
from core.faults import Conflict


@receiver(slots_changed)
def keep_filled_slots(actor: Member, slot: str, removed: bool, **_: Any) -> None:
    fills = Fill.objects.filter(kit__campaign=actor.campaign, slot=slot, removed=False)
    if removed and fills.exists():
        raise Conflict(f"Annotators have filled {slot}, so it cannot be removed.")
