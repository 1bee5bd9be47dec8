"""In a linking campaign a kit is one person and one name, so a name's queries come together."""

from django.db.models import Min, QuerySet, Value
from django.db.models.functions import Lower

from annotator.campaigns.models import Campaign, Query, Task


def kit_queries(campaign: Campaign) -> QuerySet[Query]:
    """The queries that kits are assigned on. In a linking campaign, the first of each name."""
    queries = campaign.queries.all()
    if campaign.task != Task.LINKING:
        return queries
    firsts = queries.order_by().values(folded=Lower("name")).annotate(first=Min("pk"))
    return queries.filter(pk__in=firsts.values("first"))


def namesakes(query: Query) -> QuerySet[Query]:
    """The queries that a kit on this one covers."""
    queries = Query.objects.filter(campaign=query.campaign_id).alias(folded=Lower("name"))
    return queries.filter(folded=Lower(Value(query.name)))
