"""What a fill must satisfy before it is saved."""

import unicodedata
from collections.abc import Mapping, Sequence

from annotator.fills.models import LONGEST_FILLER, Fill
from annotator.kbp.answers import check_spans
from annotator.kbp.dates import is_normal_date
from annotator.kbp.records import Span
from annotator.kbp.rules import rules_for
from annotator.kbp.slots import Slot
from annotator.kits.models import Kit
from core.faults import Conflict, Refused
from search.text import collapse, shown_text


def fold(filler: str) -> str:
    return collapse(unicodedata.normalize("NFC", filler.casefold()))


def open_slot(kit: Kit, name: str) -> Slot:
    slot = kit.campaign.rules.slots.get(name)
    if not slot or slot.entity_type != kit.query.entity_type:
        raise Refused(f"{kit.query.name} has no slot {name}.")
    if name in kit.query.ignore:
        raise Refused(f"{slot.label} is closed for {kit.query.name}.")
    return slot


def hold_slot(kit: Kit, slot: Slot) -> None:
    """Keep a coordinator from removing a slot of the campaign's own while it is being filled."""
    is_own = slot.name not in rules_for(kit.campaign.year).slots
    if is_own and slot.name not in kit.campaign.lock().rules.slots:
        raise Refused(f"{kit.query.name} has no slot {slot.name} any longer.")


def text_at(span: Span, texts: Mapping[str, str]) -> str:
    """What a reader sees of the span, which must be something."""
    docid, start, end = span
    if docid not in texts:
        raise Refused(f"The corpus has no document {docid}.")
    if not 0 <= start <= end < len(texts[docid]):
        last = len(texts[docid]) - 1
        raise Refused(f"The span {start}-{end} is not within {docid}, which runs from 0 to {last}.")
    if not (text := shown_text(texts[docid], start, end)):
        raise Refused(f"The span {start}-{end} of {docid} holds no text.")
    return text


def check_provenance(kit: Kit, fill: Fill) -> None:
    rules, spans = kit.campaign.rules, fill.justification_spans
    if causes := check_spans(rules, fill.filler_spans, spans, fill.entity_spans):
        raise Refused(f"This cannot be cited: {'; '.join(causes)}.")
    if rules.spans.justification and not spans:
        raise Refused("A fill needs a justification. Add another before you remove this one.")
    if len(set(spans)) < len(spans):
        raise Refused("That text is already part of the justification.")


def check_filler(kit: Kit, slot: Slot, filler: str) -> None:
    if not 0 < len(filler) <= LONGEST_FILLER:
        raise Refused(f"A filler has 1 to {LONGEST_FILLER} characters. This has {len(filler)}.")
    if slot.is_date and kit.campaign.rules.normalises_dates and not is_normal_date(filler):
        raise Refused(
            f"“{filler}” is not a date. Write it as yyyy-mm-dd, with X for what is unknown, "
            "such as 1985-XX-XX or XXXX-05-04."
        )


def check_room(slot: Slot, fill: Fill, others: Sequence[Fill]) -> None:
    for other in others:
        if other.folded == fill.folded:
            raise Conflict(f"{slot.label} already has “{other.filler}”.")
    if slot.single and others:
        raise Conflict(f"{slot.label} takes one answer, and already has “{others[0].filler}”.")
