"""How far each kit and each annotator has come."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Q, QuerySet, Sum

from annotator.assignments.actions import annotators_of, production_kits
from annotator.campaigns.models import Campaign
from annotator.kits.clock import finish_expired
from annotator.kits.listings import KitRow, kit_row
from annotator.kits.models import Kit, State
from annotator.links.groups import kit_queries
from core.paging import Paged, paged


@dataclass(frozen=True)
class Assignment:
    kit: KitRow
    username: str
    annotator: str
    fills: int
    finished: datetime | None


@dataclass(frozen=True)
class Load:
    username: str
    name: str
    site: str
    kits: int
    finished: int
    used_seconds: float


@dataclass(frozen=True)
class Coverage:
    """`overlaps` is how many queries have each number of annotators. Practice is left out."""

    queries: int
    assigned: int
    overlaps: dict[int, int]
    kits: int
    finished: int
    started: int
    annotators: list[Load]


def with_fills(campaign: Campaign) -> QuerySet[Kit]:
    finish_expired(campaign)
    kept = Count("fills", filter=Q(fills__removed=False))
    return campaign.kits.select_related("query", "annotator").annotate(fill_count=kept)


def assignment_of(kit: Kit) -> Assignment:
    fills = getattr(kit, "fill_count", 0)
    finished = kit.finished if kit.state == State.FINISHED else None
    return Assignment(kit_row(kit), kit.annotator.username, str(kit.annotator), fills, finished)


def assignment(campaign: Campaign, kit_id: int) -> Assignment:
    return assignment_of(with_fills(campaign).get(pk=kit_id))


def assignments(
    campaign: Campaign, *, page: int, text: str = "", person: str = "", state: str = ""
) -> Paged[Assignment]:
    kits = with_fills(campaign).order_by("query", "pk")
    if text:
        kits = kits.filter(Q(query__name__icontains=text) | Q(query__code__icontains=text))
    if person:
        kits = kits.filter(annotator__username=person)
    if state:
        started = (State.RUNNING, State.PAUSED)
        kits = kits.filter(state__in=started if state == "started" else [state])
    return paged(kits, page, assignment_of)


def coverage(campaign: Campaign) -> Coverage:
    finish_expired(campaign)
    kits = production_kits(campaign)
    held = Counter(kits.values_list("query", flat=True))
    overlaps = Counter(held[query.pk] for query in kit_queries(campaign))
    states = Counter(kits.values_list("state", flat=True))
    done = Count("pk", filter=Q(state=State.FINISHED))
    totals = kits.order_by().values_list("annotator").annotate(Count("pk"), done=done)
    loads = {user: rest for user, *rest in totals.annotate(Sum("used_seconds"))}
    return Coverage(
        queries=overlaps.total(),
        assigned=overlaps.total() - overlaps[0],
        overlaps=dict(sorted(overlaps.items())),
        kits=states.total(),
        finished=states[State.FINISHED],
        started=states[State.RUNNING] + states[State.PAUSED],
        annotators=[
            Load(one.user.username, str(one), one.site, *loads.get(one.user_id, (0, 0, 0)))
            for one in annotators_of(campaign)
        ],
    )
