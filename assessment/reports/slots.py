"""What the key holds for each slot."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from annotator.campaigns.models import Campaign
from annotator.kbp.records import CORRECT, INEXACT, REDUNDANT


class Fill(NamedTuple):
    query: int
    slot: str
    filler: str
    docid: str
    verdict: str
    answer_class: int | None


@dataclass(frozen=True)
class SlotRow:
    """`entities` have a correct answer, in `classes` classes. The other columns count distinct
    strings for each entity, ignoring case.
    """

    entity_type: str
    slot: str
    entities: int
    classes: int
    correct: int
    inexact: int
    redundant: int


@dataclass(frozen=True)
class SlotTable:
    entity_type: str
    queries: int
    rows: list[SlotRow]
    total: SlotRow


def key_fills(campaign: Campaign) -> list[Fill]:
    """The key's rows that are not wrong."""
    items = campaign.items.filter(verdict__in=(CORRECT, INEXACT, REDUNDANT))
    return list(map(Fill._make, items.values_list(*Fill._fields)))


def slot_row(entity_type: str, slot: str, fills: Iterable[Fill]) -> SlotRow:
    strings = defaultdict(set)
    classes = set()
    for fill in fills:
        string = fill.query, fill.slot, fill.filler.lower()
        strings[fill.verdict].add(string)
        if fill.verdict == CORRECT:
            classes.add(fill.answer_class or string)
    entities = len({query for query, _, _ in strings[CORRECT]})
    counts = (len(strings[verdict]) for verdict in (CORRECT, INEXACT, REDUNDANT))
    return SlotRow(entity_type, slot, entities, len(classes), *counts)


def slot_tables(campaign: Campaign, fills: Iterable[Fill]) -> list[SlotTable]:
    """One for each type of entity that the campaign has."""
    by_slot = defaultdict(list)
    for fill in fills:
        by_slot[fill.slot].append(fill)
    types = list(campaign.queries.values_list("entity_type", flat=True))
    tables = []
    for kind in sorted(set(types), reverse=True):
        slots = sorted(one.name for one in campaign.rules.slots.values() if one.entity_type == kind)
        rows = [slot_row(kind, slot, by_slot[slot]) for slot in slots]
        total = slot_row(kind, "All slots", (fill for slot in slots for fill in by_slot[slot]))
        tables.append(SlotTable(kind, types.count(kind), rows, total))
    return tables
