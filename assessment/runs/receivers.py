from django.dispatch import receiver

from annotator.campaigns.models import Member, Task
from annotator.kits.models import Kit
from annotator.kits.signals import kit_finished


@receiver(kit_finished)
def pool_finished_kit(actor: Member, kit: Kit, **_: object) -> None:
    if not kit.practice and actor.campaign.task == Task.SLOT_FILLING:
        from assessment.runs.manual import pool_fills

        pool_fills(actor.campaign, kit.annotator)
