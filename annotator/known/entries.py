"""Knowledge base entries as a campaign shows them."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.campaigns.models import Campaign
from search.kb.finding import search_kb
from search.kb.models import Entity
from search.text import collapse

SUMMARY_LENGTH = 220
MAX_TEXT_SHOWN = 4_000
FACTS_IN_SUMMARY = 5


@dataclass(frozen=True)
class EntryRow:
    """`how` says how the entry matched a search, and `spelled` under which of its names."""

    id: str
    name: str
    entity_type: str
    summary: str
    facts: list[tuple[str, str]]
    wiki_text: str
    how: str = ""
    spelled: str = ""


def entry_row(campaign: Campaign, entity: Entity, how: str = "", spelled: str = "") -> EntryRow:
    """Every page gets its entries here, so hidden wiki text never leaves the server."""
    text = "" if campaign.hides_wiki_text else entity.wiki_text[:MAX_TEXT_SHOWN]
    text = text.removeprefix(f"{entity.name}\n").strip()
    facts = [(fact.field, fact.text) for fact in entity.facts]
    telling = [value for _, value in facts if value not in entity.name and len(value) > 2]
    summary = collapse(text or " · ".join(telling[:FACTS_IN_SUMMARY]))[:SUMMARY_LENGTH]
    return EntryRow(
        entity.node_id, entity.name, entity.entity_type, summary, facts, text, how, spelled
    )


def find_entries(campaign: Campaign, name: str, context: Sequence[str] = ()) -> list[EntryRow]:
    return [entry_row(campaign, *candidate) for candidate in search_kb(campaign.kb, name, context)]
