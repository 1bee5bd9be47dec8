"""The board of a query and slot. A coordinator sees the key's; an assessor, only their own."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from annotator.campaigns.models import Member, Query
from annotator.slots.guidelines import slot_named
from assessment.classes.checks import Concern, concerns_of
from assessment.classes.slot import (
    Placed,
    as_key_rows,
    as_own_rows,
    by_class,
    is_per_organisation,
    latest,
    own_label,
)
from assessment.judging.evidence import cited, quote_of, sources_of
from assessment.pool.items import items_by_id
from core.paging import Paged, paged


@dataclass(frozen=True)
class BoardItem:
    """`quote` is the text around its filler, and empty if the document is missing."""

    item: str
    filler: str
    docid: str
    quote: str


@dataclass(frozen=True)
class BoardClass:
    label: str
    items: list[BoardItem]


@dataclass(frozen=True)
class Board:
    """A change names the `version` that it was made on."""

    query: str
    entity: str
    slot: str
    per_organisation: bool
    classes: list[BoardClass]
    unplaced: list[BoardItem]
    concerns: list[Concern]
    version: str


@dataclass(frozen=True)
class SlotRow:
    query: str
    entity: str
    slot: str
    labels: list[str]
    responses: int
    concerns: list[Concern]


def accepted_in_view(member: Member, **where: Any) -> list[Placed]:
    rows = as_key_rows(**where) if member.is_coordinator else as_own_rows(member.user, **where)
    return latest(rows)


def label_in_view(members: list[Placed], member: Member) -> str:
    return members[0].label if member.is_coordinator else own_label(members, member.user_id)


def board_version(accepted: list[Placed], member: Member) -> str:
    """A digest of what this person sees, so that it changes with nothing that they may not."""
    seen = [
        (label_in_view(members, member), sorted(one.digest for one in members))
        for members in by_class(accepted).values()
    ]
    return hashlib.blake2b(repr(sorted(seen)).encode(), digest_size=8).hexdigest()


def board_of(code: str, slot: str, member: Member) -> Board:
    campaign = member.campaign
    query = campaign.queries.get(code=code)
    slot_named(campaign, slot)
    of_entity = accepted_in_view(member, query=query)
    accepted = [one for one in of_entity if one.slot == slot]
    concerns = concerns_of(of_entity, campaign.rules, in_key=member.is_coordinator)

    items = items_by_id([one.item for one in accepted])
    sources = sources_of(campaign, (docid for item in items for docid in cited(item)))
    shown = {
        item.id: BoardItem(item.digest, item.filler, item.docid, quote_of(item, sources))
        for item in items
    }
    return Board(
        code,
        query.name,
        slot,
        is_per_organisation(slot),
        [
            BoardClass(label_in_view(members, member), [shown[one.item] for one in members])
            for members in by_class(accepted).values()
        ],
        [shown[one.item] for one in accepted if not one.answer_class],
        [concern for concern in concerns if concern.slot == slot],
        board_version(accepted, member),
    )


def slot_rows(member: Member) -> list[SlotRow]:
    """Each query and slot with an accepted response, those with concerns first."""
    campaign = member.campaign
    entities: dict[int, dict[str, list[Placed]]] = defaultdict(lambda: defaultdict(list))
    for placed in accepted_in_view(member, campaign=campaign):
        entities[placed.query][placed.slot].append(placed)
    rows = []
    for pk, code, name in Query.objects.filter(campaign=campaign).values_list("pk", "code", "name"):
        slots = entities[pk]
        accepted = (one for members in slots.values() for one in members)
        concerns = concerns_of(accepted, campaign.rules, in_key=member.is_coordinator)
        for slot, members in sorted(slots.items()):
            labels = [label_in_view(ones, member) for ones in by_class(members).values()]
            own = [concern for concern in concerns if concern.slot == slot]
            rows.append(SlotRow(code, name, slot, labels, len(members), own))
    return sorted(rows, key=lambda row: not row.concerns)


def slot_page(member: Member, page: int) -> Paged[SlotRow]:
    return paged(slot_rows(member), page)
