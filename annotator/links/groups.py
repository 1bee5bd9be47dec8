"""In a linking campaign a kit is one person and one name, so a name's queries come together."""

from contextlib import suppress
from typing import Any

from django.db.models import Min, OuterRef, QuerySet, Subquery

from annotator.campaigns.models import Campaign, Query, Task
from core.faults import Refused
from core.letter_case import Lowered, in_any_case
from search.corpus.models import Document
from search.text import Span


def kit_queries(campaign: Campaign) -> QuerySet[Query]:
    """The queries that kits are assigned on. In a linking campaign, the first of each name."""
    queries = campaign.queries.all()
    if campaign.task != Task.LINKING:
        return queries
    firsts = queries.order_by().values(folded=Lowered("name")).annotate(first=Min("pk"))
    return queries.filter(pk__in=firsts.values("first"))


def namesakes(query: Query) -> QuerySet[Query]:
    """The queries that a kit on this one covers."""
    return Query.objects.filter(in_any_case("name", query.name), campaign=query.campaign_id)


def with_genres(campaign: Campaign) -> QuerySet[Any]:
    """The queries, each with its document's `genre`, which is None if the document is missing."""
    documents = Document.objects.filter(corpus=campaign.corpus_id, docid=OuterRef("docid"))
    return campaign.queries.annotate(genre=Subquery(documents.values("genre")))


def mention_spans(query: Query, raw: str) -> list[Span]:
    """Where a query's name is. With no offsets, as before 2012, that is every place it occurs."""
    from search.engine.highlight import raw_spans
    from search.engine.parser import parse

    if query.start is not None and query.end is not None:
        return [(query.start, query.end)]
    with suppress(Refused):  # A name of punctuation alone cannot be searched for.
        return raw_spans(parse(query.name, True), raw)
    return []
