"""What the desk and its API show of a kit's slots and fills."""

from collections import defaultdict
from dataclasses import dataclass

from annotator.fills.models import Fill
from annotator.fills.shortcuts import shortcuts_for
from annotator.kits.models import Kit
from annotator.slots.guidelines import SlotGuide, current_guidelines


@dataclass(frozen=True)
class Quote:
    docid: str
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class FillRow:
    key: str
    version: int
    removed: bool
    slot: str
    filler: str
    source: Quote
    justification: list[Quote]
    guideline_version: int
    found_at_seconds: float
    from_help: bool


def fill_row(fill: Fill) -> FillRow:
    cited = zip(fill.justification_spans, fill.quotes, strict=True)
    return FillRow(
        key=fill.key,
        version=fill.version,
        removed=fill.removed,
        slot=fill.slot,
        filler=fill.filler,
        source=Quote(*fill.span, fill.source_text),
        justification=[Quote(*span, text) for span, text in cited],
        guideline_version=fill.guideline_version,
        found_at_seconds=round(fill.found_at_seconds, 1),
        from_help=fill.from_help,
    )


@dataclass(frozen=True)
class SlotRow:
    """`known` holds the fillers that the knowledge base or a coordinator gave."""

    guide: SlotGuide
    shortcut: str
    closed: bool
    no_answer: bool
    known: list[str]


@dataclass(frozen=True)
class Sheet:
    """`fills` includes the removed ones. A fill may have `most_spans` of `longest_span` each."""

    slots: list[SlotRow]
    fills: list[FillRow]
    most_spans: int
    longest_span: int | None
    offers_help: bool


def slot_rows(kit: Kit) -> list[SlotRow]:
    guides = current_guidelines(kit.campaign).values()
    own = [guide for guide in guides if guide.entity_type == kit.query.entity_type]
    shortcuts = shortcuts_for([guide.name for guide in own])
    unanswered = set(kit.no_answers.values_list("slot", flat=True))
    known = defaultdict(list)
    for slot, text in kit.query.known_fillers.order_by("pk").values_list("slot", "text"):
        known[slot].append(text)
    return [
        SlotRow(
            guide=guide,
            shortcut=shortcuts.get(guide.name, ""),
            closed=guide.name in kit.query.ignore,
            no_answer=guide.name in unanswered,
            known=known[guide.name],
        )
        for guide in own
    ]


def sheet_of(kit: Kit) -> Sheet:
    limits = kit.campaign.rules.spans
    fills = [fill_row(fill) for fill in kit.fills.all()]
    return Sheet(
        slot_rows(kit), fills, limits.justification, limits.length, kit.campaign.offers_help
    )
