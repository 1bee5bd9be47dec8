"""What the pages for choosing queries, and their API, show."""

from collections import Counter
from dataclasses import dataclass, fields
from typing import Any, Literal

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from annotator.campaigns.models import Campaign, Task
from annotator.kbp import slots
from annotator.links.groups import with_genres
from annotator.selection.models import Census, Pick, RejectedName, TaggedName
from core.paging import Paged, paged
from search.kb.records import ENTITY_TYPES

MANY_MATCHES = 7
ENOUGH_FILLS = 2

Kind = Literal["confusable", "ambiguous", "absent", "informative", "all", "rejected"]
Mark = Literal["", "variant", "acronym"]

KINDS = {
    "confusable": Q(kb_matches=0) | Q(kb_matches__gte=MANY_MATCHES),
    "ambiguous": Q(kb_matches__gte=MANY_MATCHES),
    "absent": Q(kb_matches=0),
    "informative": Q(kb_matches__range=(1, MANY_MATCHES - 1), likely_fills__gte=ENOUGH_FILLS),
}
MARKS = {"variant": ~Q(variant_of=""), "acronym": Q(is_acronym=True)}


def latest_census(campaign: Campaign) -> Census | None:
    return Census.objects.filter(campaign=campaign, complete=True).order_by("pk").last()


def tagged_names(campaign: Campaign) -> QuerySet[TaggedName]:
    census = latest_census(campaign)
    return census.names.all() if census else TaggedName.objects.none()


def usual_kind(campaign: Campaign) -> Kind:
    return "confusable" if campaign.task == Task.LINKING else "informative"


def query_types(campaign: Campaign) -> tuple[str, ...]:
    return ENTITY_TYPES if campaign.task == Task.LINKING else slots.ENTITY_TYPES


@dataclass(frozen=True)
class NameRow:
    """`chosen` counts the mentions that are kept or are queries already."""

    text: str
    entity_type: str
    documents: int
    kb_matches: int
    likely_facts: str
    is_acronym: bool
    expansion: str
    variant_of: str
    rejected: bool
    chosen: int | None


def _name_values(campaign: Campaign) -> QuerySet[Any, Any]:
    rejections = RejectedName.objects.filter(campaign=campaign, text=OuterRef("text"))
    kept = campaign.picks.filter(name=OuterRef("text"), kept=True).order_by().values("name")
    return (
        tagged_names(campaign)
        .annotate(
            rejected=Exists(rejections), chosen=Subquery(kept.annotate(n=Count("pk")).values("n"))
        )
        .values(*(field.name for field in fields(NameRow)))
    )


def name_rows(
    campaign: Campaign, kind: Kind | None, mark: Mark, entity_type: str, text: str, page: int
) -> Paged[NameRow]:
    kind = kind or usual_kind(campaign)
    names = _name_values(campaign).filter(
        KINDS.get(kind, Q()), MARKS.get(mark, Q()), rejected=kind == "rejected"
    )
    if entity_type:
        names = names.filter(entity_type=entity_type)
    if text:
        names = names.filter(text__icontains=text)
    return paged(names.order_by("-documents", "text"), page, lambda row: NameRow(**row))


@dataclass(frozen=True)
class PickRow:
    id: int
    docid: str
    start: int
    end: int
    before: str
    after: str
    genre: str
    entity_type: str
    node_id: str
    kept: bool
    query: str


def pick_row(pick: Pick) -> PickRow:
    values = {field.name: getattr(pick, field.name) for field in fields(PickRow)}
    values["query"] = pick.query.code if pick.query else ""
    return PickRow(**values)


@dataclass(frozen=True)
class Sample:
    """`tagged` is None for a name that the tagger did not find."""

    name: str
    tagged: NameRow | None
    rejected: bool
    reason: str
    picks: list[PickRow]


def sample_of(campaign: Campaign, name: str) -> Sample:
    tagged = _name_values(campaign).filter(text=name).first()
    rejection = RejectedName.objects.filter(campaign=campaign, text=name).first()
    picks = campaign.picks.filter(name=name).select_related("query")
    return Sample(
        name,
        NameRow(**tagged) if tagged else None,
        rejection is not None,
        rejection.reason if rejection else "",
        [pick_row(pick) for pick in picks],
    )


@dataclass(frozen=True)
class BalanceRow:
    entity_type: str
    by_genre: list[int]
    total: int
    share: float


@dataclass(frozen=True)
class Balance:
    """Of the campaign's queries and the `waiting` mentions together. The last row is their sum."""

    waiting: int
    queries: int
    genres: list[str]
    rows: list[BalanceRow]
    waiting_names: list[tuple[str, int]]


def balance_of(campaign: Campaign) -> Balance:
    waiting = campaign.picks.filter(kept=True, query=None)
    queries = list(with_genres(campaign).values_list("entity_type", "genre"))
    counts = Counter(
        (kind or "No type", genre or "unknown")
        for kind, genre in [*queries, *waiting.values_list("entity_type", "genre")]
    )
    genres = sorted({genre for _, genre in counts})
    kinds = dict.fromkeys([*query_types(campaign), *(kind for kind, _ in counts)])
    table = {kind: [counts[kind, genre] for genre in genres] for kind in kinds}
    table["All"] = [sum(column) for column in zip(*table.values(), strict=True)]
    total = counts.total()
    return Balance(
        total - len(queries),
        len(queries),
        genres,
        [BalanceRow(kind, row, sum(row), sum(row) / total) for kind, row in table.items() if total],
        list(waiting.values_list("name").annotate(Count("pk")).order_by("name")),
    )
