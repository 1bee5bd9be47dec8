"""All that an assessor is shown of an item, which is nothing that others said or did."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from annotator.campaigns.models import Campaign, KnownFiller, Member, Query
from assessment.classes.placing import SharedClass
from assessment.classes.slot import (
    OwnClass,
    by_class,
    is_per_organisation,
    own_classes,
    own_placements,
)
from assessment.judging.evidence import (
    Passage,
    cited,
    mention_of,
    passages_of,
    quote_of,
    sources_of,
)
from assessment.pool.items import Pooled, items_by_id
from assessment.pool.models import AnswerClass, Item, Seat
from core.prepared import Given, Prepared


@dataclass(frozen=True)
class Entity:
    query: str
    name: str
    type: str
    mention: Passage


@dataclass(frozen=True)
class Card:
    """`known` are the slot's fillers that make a response Redundant. `classes` are your own.

    In a slot that is counted per organisation, a `quote` tells equal fillers apart.
    """

    item: str
    entity: Entity
    slot: str
    guideline_version: int
    per_organisation: bool
    filler: str
    quote: str
    passages: list[Passage]
    known: list[str]
    classes: list[OwnClass]


@Prepared
def _queries() -> QuerySet[Any, Any]:
    queries = Query.objects.filter(pk__in=Given("ids")).order_by()
    return queries.values_list("pk", "code", "name", "entity_type", "docid", "start", "end")


@Prepared
def _known() -> QuerySet[Any, Any]:
    known = KnownFiller.objects.filter(query__in=Given("queries"), slot__in=Given("slots"))
    return known.order_by("pk").values_list("query", "slot", "text")


def cards_of(items: Sequence[Pooled], member: Member) -> list[Card]:
    if not items:
        return []
    campaign, user_id = member.campaign, member.user_id
    query_ids, slots = {item.query_id for item in items}, {item.slot for item in items}
    queries = _queries(ids=query_ids)
    placed = own_placements(query_ids, slots, user_id)
    firsts = [members[0] for members in by_class(placed).values()]
    shown = [*items, *items_by_id([one.item for one in firsts if is_per_organisation(one.slot)])]
    docids = [docid for item in shown for docid in cited(item)] + [row[4] for row in queries]
    sources = sources_of(campaign, docids)
    quotes = {item.id: quote_of(item, sources) for item in shown if is_per_organisation(item.slot)}
    entities = {
        pk: Entity(code, name, kind, mention_of(name, docid, start, end, sources))
        for pk, code, name, kind, docid, start, end in queries
    }
    known = _known(queries=query_ids, slots=slots)
    cards = []
    for item in items:
        pair, entity = (item.query_id, item.slot), entities[item.query_id]
        cards.append(
            Card(
                item.digest,
                entity,
                item.slot,
                campaign.guideline_version(item.slot),
                is_per_organisation(item.slot),
                item.filler,
                quotes.get(item.id, ""),
                passages_of(item, entity.name, sources),
                [row[2] for row in known if row[:2] == pair],
                own_classes(
                    (one for one in placed if (one.query, one.slot) == pair), user_id, quotes
                ),
            )
        )
    return cards


def with_quotes(rivals: list[SharedClass], campaign: Campaign) -> list[SharedClass]:
    """Each quote is from a response that waits for no one, since it shows that it was accepted."""
    if not rivals:
        return rivals
    waiting = Seat.objects.filter(item=OuterRef("pk"), done=False)
    classes = AnswerClass.objects.filter(pk__in=[rival.id for rival in rivals])
    query, slot = classes.values_list("query", "slot")[0]
    if not is_per_organisation(slot):
        return rivals
    members = Item.objects.filter(~Exists(waiting), query=query, slot=slot, reference=None)
    rows = members.filter(answer_class__in=classes).values_list("answer_class", *Pooled._fields)
    examples = {row[0]: Pooled._make(row[1:]) for row in rows}
    sources = sources_of(campaign, (docid for item in examples.values() for docid in cited(item)))
    quotes = {pk: quote_of(item, sources) for pk, item in examples.items()}
    return [replace(rival, quote=quotes.get(rival.id, "")) for rival in rivals]
