"""A finished kit's fills and, after practice, how they differ from the known answer."""

from dataclasses import dataclass
from operator import attrgetter

from annotator.fills.models import Fill
from annotator.fills.sheet import FillRow, fill_row, slot_rows
from annotator.kits.listings import KitRow, kit_row
from annotator.kits.models import Kit, State
from core.faults import Conflict


@dataclass(frozen=True)
class Line:
    """`outcome` is empty but in practice: same, reworded, missed or extra."""

    label: str
    own: FillRow | None
    known: FillRow | None
    outcome: str


@dataclass(frozen=True)
class Summary:
    kit: KitRow
    lines: list[Line]
    no_answer: list[str]
    fills: int
    known: int
    matched: int


def is_same(own: Fill, known: Fill) -> bool:
    return own.folded == known.folded


def is_reworded(own: Fill, known: Fill) -> bool:
    overlaps = own.docid == known.docid and own.start <= known.end and known.start <= own.end
    shorter, longer = sorted((set(own.folded.split()), set(known.folded.split())), key=len)
    return overlaps or shorter <= longer


def compare(label: str, own: list[Fill], known: list[Fill]) -> list[Line]:
    """One slot's fills, each paired with at most one known answer."""
    own, known, lines = list(own), list(known), []
    for outcome, agree in (("same", is_same), ("reworded", is_reworded)):
        for fill in list(own):
            if match := next((other for other in known if agree(fill, other)), None):
                own.remove(fill)
                known.remove(match)
                lines.append(Line(label, fill_row(fill), fill_row(match), outcome))
    lines += [Line(label, None, fill_row(fill), "missed") for fill in known]
    return lines + [Line(label, fill_row(fill), None, "extra") for fill in own]


def summary_of(kit: Kit) -> Summary:
    if kit.state != State.FINISHED:
        raise Conflict("This kit is not finished.")
    own = list(kit.fills.filter(removed=False))
    known = list(kit.answer_from.fills.filter(removed=False)) if kit.answer_from else []
    slots, lines = slot_rows(kit), []
    for guide in map(attrgetter("guide"), slots):
        mine, theirs = ([f for f in fills if f.slot == guide.name] for fills in (own, known))
        if kit.practice:
            lines += compare(guide.label, mine, theirs)
        else:
            lines += [Line(guide.label, fill_row(fill), None, "") for fill in mine]
    return Summary(
        kit=kit_row(kit),
        lines=lines,
        no_answer=[slot.guide.label for slot in slots if slot.no_answer],
        fills=len(own),
        known=len(known),
        matched=sum(bool(line.own and line.known) for line in lines),
    )
