from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from annotator.campaigns.views import EVERYONE, SLOT_FILLING, CampaignApi
from annotator.slots import actions
from annotator.slots.guidelines import (
    SlotGuide,
    Version,
    Wording,
    current_guidelines,
    guide_for,
    versions_of,
)
from core.web.inputs import Count, Input, Name


def parted_by(separator: str) -> BeforeValidator:
    """A form sends a list as one text."""

    def split(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return [part for part in value.replace(separator, "\n").splitlines() if part.strip()]

    return BeforeValidator(split)


Examples = Annotated[list[str], Field(max_length=50), parted_by("\n")]


class Worded(Input):
    """An example has its filler in square brackets. A cue is a word, a phrase or a prefix*."""

    text: Annotated[str, Field(min_length=1, max_length=10_000)]
    examples: Examples = []
    counterexamples: Examples = []
    cues: Annotated[list[Name], Field(max_length=20), parted_by(",")] = []

    def wording(self) -> Wording:
        return Wording(self.text, self.examples, self.counterexamples, self.cues)


class NewVersion(Worded):
    replaces: Count
    note: str = ""


class NewSlot(Worded):
    name: Name
    entity_type: Literal["PER", "ORG"]
    content: Literal["name", "value", "string", "date"] = "name"
    single: bool = False


class SlotApi(CampaignApi):
    tasks = SLOT_FILLING


class SlotsApi(SlotApi):
    roles = EVERYONE

    def get(self) -> list[SlotGuide]:
        """The campaign's slots, each with its current guideline."""
        return list(current_guidelines(self.campaign).values())

    def post(self, body: NewSlot) -> SlotGuide:
        """Add a surprise slot. For coordinators."""
        content = "value" if body.content == "date" else body.content
        is_date = body.content == "date"
        slot = actions.new_slot(body.name, body.entity_type, body.single, content, is_date)
        actions.add_slot(slot, body.wording(), actor=self.member)
        return guide_for(self.campaign, slot.name)


class ExampleSlotsApi(SlotApi):
    def post(self) -> list[SlotGuide]:
        """Add the four surprise slots of 2010."""
        actions.add_example_slots(actor=self.member)
        return [guide for guide in current_guidelines(self.campaign).values() if guide.surprise]


class OwnSlotApi(SlotApi):
    def delete(self, slot: str) -> None:
        """Remove a surprise slot that holds no work."""
        actions.remove_slot(slot, actor=self.member)


class GuidelineApi(SlotApi):
    roles = EVERYONE

    def get(self, slot: str) -> list[Version]:
        """Every version of a slot's guideline, the newest first."""
        return versions_of(self.campaign, slot)

    def post(self, slot: str, body: NewVersion) -> SlotGuide:
        """Publish a new version. For coordinators."""
        actions.edit_guideline(
            slot, body.wording(), replaces=body.replaces, note=body.note, actor=self.member
        )
        return guide_for(self.campaign, slot)
