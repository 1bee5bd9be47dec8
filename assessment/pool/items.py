"""Items as light tuples, for the paths that every key press takes."""

from typing import Any, NamedTuple

from django.db.models import F, Max, QuerySet

from annotator.campaigns.models import Campaign
from assessment.pool.models import Item
from core.faults import Missing
from core.prepared import Given, Prepared


class Pooled(NamedTuple):
    id: int
    digest: str
    query_id: int
    slot: str
    filler: str
    docid: str
    filler_spans: str
    entity_spans: str
    justification_spans: str


@Prepared
def _by_digest() -> QuerySet[Any, Any]:
    items = Item.objects.filter(campaign=Given("campaign"), digest=Given("digest"))
    return items.values_list(*Pooled._fields)


def find_item(campaign: Campaign, digest: str) -> Pooled:
    for row in _by_digest(campaign=campaign.pk, digest=digest):
        return Pooled(*row)
    raise no_such_item()


_by_id = Prepared(lambda: Item.objects.filter(pk__in=Given("ids")).values_list(*Pooled._fields))


def items_by_id(ids: list[int]) -> list[Pooled]:
    return [Pooled(*row) for row in _by_id(ids=ids)] if ids else []


def last_item_id() -> int:
    return Item.objects.aggregate(last=Max("pk"))["last"] or 0


def items_after(campaign_id: int, last_id: int) -> QuerySet[Item]:
    # The sum keeps the planner off the campaign's index, which would read every item.
    items = Item.objects.alias(own=F("campaign") + 0)
    return items.filter(own=campaign_id, pk__gt=last_id)


def no_such_item() -> Missing:
    return Missing("There is no such response.")
