"""Searching and reading a campaign's event log."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Annotated, Any

from django.db.models import BigIntegerField, Q, QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from pydantic import Field

from annotator.campaigns.models import Campaign
from assessment.overview.wording import PHRASES, worded
from assessment.pool.models import VERDICT_NAMES
from core.database import in_batches
from core.downloads import Download, csv_download
from core.events import Event
from core.paging import Paged, paged
from core.people.models import User
from core.web.inputs import Input

NOBODY = "Keywright"


class EventSearch(Input):
    """Every word of `text` must occur. `about` is the part of an event's kind before the dot."""

    text: Annotated[str, Field(max_length=200)] = ""
    person: str = ""
    about: str = ""
    since: date | None = None
    until: date | None = None


@dataclass(frozen=True)
class EventRow:
    """`person` is Keywright for the command line and for background work."""

    id: int
    at: datetime
    person: str
    what: str
    details: str
    kind: str
    data: dict[str, Any]


def mentioning(campaign: Campaign, word: str) -> Q:
    """Events whose line, as the page words it, has this word."""
    folded = word.casefold()
    kinds = [kind for kind, text in PHRASES.items() if folded in re.sub("{.*?}", "", text).lower()]
    people = User.objects.filter(Q(name__icontains=word) | Q(username__icontains=word))
    kits = campaign.kits.filter(Q(query__name__icontains=word) | Q(annotator__in=people))
    found = Q(kind__in=kinds) | Q(kind__icontains=word) | Q(actor__in=people)
    for code, label in VERDICT_NAMES.items():
        if folded == label.lower():
            found |= Q(data__verdict=code)
    # SQLite keeps JSON with its letters escaped, and ignores case only in ASCII.
    spellings = {word, word.lower(), word.capitalize()}
    for spelling in spellings | {json.dumps(one)[1:-1] for one in spellings}:
        found |= Q(written__icontains=spelling)
    return found | Q(kit_id__in=kits.values("pk"))


def found_events(campaign: Campaign, search: EventSearch) -> QuerySet[Event]:
    events = Event.objects.filter(scope=campaign.pk).alias(
        written=Cast("data", TextField()), kit_id=Cast(KT("data__kit"), BigIntegerField())
    )
    for word in search.text.replace("“", " ").replace("”", " ").replace('"', " ").split()[:10]:
        events = events.filter(mentioning(campaign, word))
    filters = {
        "actor__username": search.person,
        "kind__startswith": search.about,
        "at__gte": search.since and datetime.combine(search.since, time.min, UTC),
        "at__lte": search.until and datetime.combine(search.until, time.max, UTC),
    }
    events = events.filter(**{lookup: value for lookup, value in filters.items() if value})
    return events.select_related("actor").order_by("-pk")


def event_rows(campaign: Campaign, events: Sequence[Event]) -> list[EventRow]:
    kits = campaign.kits.select_related("query", "annotator").in_bulk(
        {event.data["kit"] for event in events if "kit" in event.data}
    )

    def row(event: Event) -> EventRow:
        described = {}
        if kit := kits.get(event.data.get("kit")):
            whose = "their" if kit.annotator_id == event.actor_id else f"{kit.annotator}’s"
            described[kit.pk] = f"{whose} kit for {kit.query.name}"
        what, details = worded(event.kind, event.data, described)
        person = str(event.actor or NOBODY)
        return EventRow(event.pk, event.at, person, what, details, event.kind, event.data)

    return list(map(row, events))


def event_page(campaign: Campaign, search: EventSearch, page: int) -> Paged[EventRow]:
    events: Paged[Event] = paged(found_events(campaign, search), page)
    return Paged(event_rows(campaign, events.rows), events.total, events.page, events.pages)


def events_csv(campaign: Campaign, search: EventSearch) -> Download:
    lines = (
        (row.at.isoformat(timespec="seconds"), row.person, row.what, row.details, row.kind)
        for batch in in_batches(found_events(campaign, search).iterator())
        for row in event_rows(campaign, batch)
    )
    header = ("at", "person", "what", "details", "kind")
    return csv_download(f"{campaign.name}-events.csv", header, lines)


def subjects_of(campaign: Campaign) -> list[str]:
    """The values of `about` that would find something. Singular and plural are one."""
    kinds = Event.objects.filter(scope=campaign.pk).values_list("kind", flat=True).distinct()
    nouns = {kind.partition(".")[0] for kind in kinds}
    return sorted(nouns - {noun + ending for noun in nouns for ending in ("s", "es")})
