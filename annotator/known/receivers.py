from typing import Any

from django.dispatch import receiver

from annotator.campaigns.models import Campaign, Member
from annotator.campaigns.signals import queries_added
from annotator.known.actions import refresh_known
from search.kb.models import KnowledgeBase
from search.kb.signals import kb_imported


@receiver(queries_added)
def look_up_new_queries(actor: Member, **_: Any) -> None:
    refresh_known(actor.campaign)


@receiver(kb_imported)
def look_up_again(kb: KnowledgeBase, **_: Any) -> None:
    for campaign in Campaign.objects.filter(kb=kb):
        refresh_known(campaign)
