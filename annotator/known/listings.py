"""What the knowledge base's pages and their API show."""

from dataclasses import dataclass

from django.db.models import Count

from annotator.campaigns.models import Campaign, KnownFiller, Query
from annotator.known.actions import field_mapping
from core.paging import Paged, paged
from search.kb.models import Entity
from search.kb.records import field_key


@dataclass(frozen=True)
class KbRow:
    name: str
    entries: int


def kb_row(campaign: Campaign) -> KbRow:
    return KbRow(campaign.kb.name, campaign.kb.entities.count())


@dataclass(frozen=True)
class MappedSlot:
    slot: str
    fields: list[str]
    fillers: int


@dataclass(frozen=True)
class UnmappedField:
    field: str
    example: str


@dataclass(frozen=True)
class Mapping:
    """`unmapped` lists the fields that the queries' entries have and no slot reads."""

    slots: list[MappedSlot]
    unmapped: list[UnmappedField]


def mapping_of(campaign: Campaign) -> Mapping:
    mapping = field_mapping(campaign)
    known = KnownFiller.objects.filter(query__campaign=campaign, source=KnownFiller.Source.KB)
    counts = dict(known.values_list("slot").annotate(Count("pk")))
    read = {field_key(name) for names in mapping.values() for name in names}
    entities = Entity.objects.filter(
        kb=campaign.kb_id, node_id__in=campaign.queries.values("node_id")
    )
    unmapped = {
        key: UnmappedField(fact.field, fact.text[:100])
        for entity in entities.only("facts_json")
        for fact in entity.facts
        if (key := field_key(fact.field)) not in read
    }
    return Mapping(
        [MappedSlot(slot.name, names, counts.get(slot.name, 0)) for slot, names in mapping.items()],
        [unmapped[key] for key in sorted(unmapped)],
    )


@dataclass(frozen=True)
class FactRow:
    id: int
    slot: str
    text: str
    source: str


@dataclass(frozen=True)
class KnownRow:
    code: str
    name: str
    entity_type: str
    node_id: str
    facts: list[FactRow]


def fact_row(fact: KnownFiller) -> FactRow:
    return FactRow(fact.pk, fact.slot, fact.text, fact.source)


def known_row(query: Query) -> KnownRow:
    facts = sorted(map(fact_row, query.known_fillers.all()), key=lambda f: (f.slot, f.id))
    return KnownRow(query.code, query.name, query.entity_type, query.node_id, facts)


def known_rows(campaign: Campaign, page: int) -> Paged[KnownRow]:
    return paged(campaign.queries.prefetch_related("known_fillers"), page, known_row)
