"""Linking a query, in a running kit."""

from datetime import datetime
from typing import NamedTuple
from uuid import uuid4

from django.utils import timezone

from annotator.campaigns.models import Member
from annotator.kbp.links import NIL
from annotator.kits.clock import writing
from annotator.links.groups import namesakes
from annotator.links.models import Link
from core.faults import Conflict, Refused
from search.kb.finding import get_entity
from search.kb.records import ENTITY_TYPES


class Choice(NamedTuple):
    """`link` is a KB id, NIL, or empty to withdraw. A NIL with no `cluster` starts its own."""

    link: str
    entity_type: str = ""
    cluster: str = ""
    web_search: bool = False


def link_query(
    kit_id: int,
    code: str,
    choice: Choice,
    *,
    key: str = "",
    replaces: str = "",
    actor: Member,
    now: datetime | None = None,
) -> Link:
    """`replaces` is the `key` of the query's last write in this kit."""
    key = key or uuid4().hex
    with writing(kit_id, key, actor=actor, now=now) as (kit, is_new):
        query = namesakes(kit.query).get(code=code)
        history = kit.links.filter(query=query)
        if not is_new:
            return history.get(key=key)
        if choice.link not in ("", NIL):
            get_entity(actor.campaign.kb_id, choice.link)
        if choice.cluster and choice.link != NIL:
            raise Refused("Only a NIL mention belongs to a cluster.")
        if choice.entity_type not in ("", *ENTITY_TYPES):
            raise Refused("The type is PER, ORG or GPE.")
        last = history.filter(current=True)
        if (last.values_list("key", flat=True).first() or "") != replaces:
            raise Conflict(f"{code} was changed in another tab. Look at it again.")
        last.update(current=False)
        if choice.link == NIL and not choice.cluster:
            choice = choice._replace(cluster=key)
        actor.log("link.saved", kit=kit.pk, query=code, link=choice.link, type=choice.entity_type)
        return kit.links.create(query=query, key=key, at=now or timezone.now(), **choice._asdict())
