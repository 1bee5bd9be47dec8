"""What each slot means, in a campaign's words or the built-in ones."""

import tomllib
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path

from annotator.campaigns.models import Campaign
from annotator.kbp.rules import rules_for
from annotator.kbp.slots import Slot, canonical_name
from annotator.slots.models import Guideline
from core.faults import Missing


@dataclass(frozen=True)
class Wording:
    """An example has its filler in square brackets. `cues` make the slot's ready search."""

    text: str
    examples: list[str] = field(default_factory=list)
    counterexamples: list[str] = field(default_factory=list)
    cues: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class SlotGuide:
    name: str
    label: str
    entity_type: str
    single: bool
    is_date: bool
    surprise: bool
    version: int
    text: str
    examples: list[str]
    counterexamples: list[str]
    cues: list[str]


@dataclass(frozen=True)
class Version:
    version: int
    wording: Wording
    note: str = ""
    author: str = ""
    created: datetime | None = None


@cache
def built_in_wordings() -> dict[str, Wording]:
    with Path(__file__).with_name("built_in.toml").open("rb") as file:
        return {name: Wording(**fields) for name, fields in tomllib.load(file).items()}


def built_in(slot: str) -> Wording:
    wordings = built_in_wordings()
    return wordings.get(slot) or wordings.get(canonical_name(slot)) or Wording("")


def wording_of(row: Guideline) -> Wording:
    return Wording(row.text, row.examples, row.counterexamples, row.cues)


def slot_named(campaign: Campaign, name: str) -> Slot:
    if name not in campaign.rules.slots:
        raise Missing(f"The campaign has no slot {name}.")
    return campaign.rules.slots[name]


def current_guidelines(campaign: Campaign) -> dict[str, SlotGuide]:
    """By slot name, in the rules' order. Takes one query, or none if nothing was edited."""
    rows = campaign.guidelines.all() if campaign.guideline_versions else []
    edited = {
        row.slot: wording_of(row)
        for row in rows
        if row.version == campaign.guideline_version(row.slot)
    }
    return {
        name: SlotGuide(
            name=name,
            label=slot.label,
            entity_type=slot.entity_type,
            single=slot.single,
            is_date=slot.is_date,
            surprise=name not in rules_for(campaign.year).slots,
            version=campaign.guideline_version(name),
            **vars(edited.get(name) or built_in(name)),
        )
        for name, slot in campaign.rules.slots.items()
    }


def guide_for(campaign: Campaign, slot: str) -> SlotGuide:
    return current_guidelines(campaign)[slot_named(campaign, slot).name]


def versions_of(campaign: Campaign, slot: str) -> list[Version]:
    """The newest first."""
    rows = campaign.guidelines.filter(slot=slot_named(campaign, slot).name)
    edits = [
        Version(row.version, wording_of(row), row.note, str(row.author or ""), row.created)
        for row in rows.select_related("author").order_by("-version")
    ]
    return [*edits, Version(0, built_in(slot))] if slot in rules_for(campaign.year).slots else edits
