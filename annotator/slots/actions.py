"""Rewording guidelines, and adding slots of a campaign's own."""

import re
from dataclasses import asdict

from django.db import transaction

from annotator.campaigns.models import Campaign, Member, Role
from annotator.kbp.rules import rules_for
from annotator.kbp.slots import ENTITY_TYPES, Content, Slot, canonical_name
from annotator.slots.guidelines import Wording, built_in, slot_named
from annotator.slots.models import Guideline
from annotator.slots.signals import slots_changed
from core.faults import Conflict, Refused

MOST_OWN_SLOTS = 200
SURPRISE_SLOTS_2010 = (
    Slot("per:diseases", "PER", False, "string"),
    Slot("per:awards_won", "PER", False),
    Slot("per:charity_supported", "PER", False),
    Slot("org:products", "ORG", False),
)


def locked_campaign(actor: Member) -> Campaign:
    actor.require(Role.COORDINATOR)
    campaign = actor.campaign
    latest = campaign.lock()
    campaign.own_slots, campaign.guideline_versions = latest.own_slots, latest.guideline_versions
    vars(campaign).pop("rules", None)
    return campaign


@transaction.atomic
def edit_guideline(
    slot: str, wording: Wording, *, replaces: int | None = None, note: str = "", actor: Member
) -> int:
    """Returns the new version. `replaces` is the version that the coordinator was looking at."""
    campaign = locked_campaign(actor)
    label, current = slot_named(campaign, slot).label, campaign.guideline_version(slot)
    if replaces not in (None, current):
        raise Conflict(f"The guideline for {label} is now at version {current}. Reload to see it.")
    version = campaign.guideline_versions[slot] = current + 1
    campaign.save(update_fields=["guideline_versions"])
    Guideline.objects.create(
        campaign=campaign,
        slot=slot,
        version=version,
        note=note,
        author=actor.person,
        **asdict(wording),
    )
    actor.log("guideline.changed", slot=slot, version=version, note=note)
    return version


def new_slot(
    name: str, entity_type: str, single: bool, content: Content = "name", is_date: bool = False
) -> Slot:
    """Makes per:awards_won of 'Awards won'."""
    if entity_type not in ENTITY_TYPES:
        raise Refused(f"A slot belongs to {' or '.join(ENTITY_TYPES)}.")
    prefix = f"{entity_type.lower()}:"
    words = "_".join(name.lower().removeprefix(prefix).split())
    if not re.fullmatch(r"[^\W_][\w-]{0,79}", words):
        raise Refused(
            "A slot's name has up to 80 letters, digits, spaces, hyphens and underscores, "
            f"and may begin with {prefix}"
        )
    return Slot(prefix + words, entity_type, single, content, is_date)


@transaction.atomic
def add_slot(slot: Slot, wording: Wording, *, actor: Member) -> None:
    campaign = locked_campaign(actor)
    for other in campaign.rules.slots.values():
        if canonical_name(other.name) == canonical_name(slot.name):
            raise Conflict(f"The campaign already has the slot {other.name}.")
    if len(campaign.own_slots) >= MOST_OWN_SLOTS:
        raise Refused(f"A campaign can add up to {MOST_OWN_SLOTS} slots.")
    campaign.own_slots.append(asdict(slot))
    campaign.save(update_fields=["own_slots"])
    actor.log("slot.added", slot=slot.name, single=slot.single)
    edit_guideline(slot.name, wording, actor=actor)
    slots_changed.send(Campaign, actor=actor, slot=slot.name, removed=False)


@transaction.atomic
def add_example_slots(*, actor: Member) -> None:
    """The surprise slots of 2010, but for those that the campaign has."""
    present = locked_campaign(actor).rules.slots
    for slot in SURPRISE_SLOTS_2010:
        if slot.name not in present:
            add_slot(slot, built_in(slot.name), actor=actor)


@transaction.atomic
def remove_slot(name: str, *, actor: Member) -> None:
    """Whoever holds work in the slot refuses, on hearing the signal."""
    campaign = locked_campaign(actor)
    if slot_named(campaign, name).name in rules_for(campaign.year).slots:
        raise Refused(f"{name} is part of the {campaign.year} rules.")
    campaign.own_slots = [fields for fields in campaign.own_slots if fields["name"] != name]
    campaign.guideline_versions.pop(name, None)
    campaign.save(update_fields=["own_slots", "guideline_versions"])
    campaign.guidelines.filter(slot=name).delete()
    vars(campaign).pop("rules", None)
    actor.log("slot.removed", slot=name)
    slots_changed.send(Campaign, actor=actor, slot=name, removed=True)
