"""Each year's rules, as data that one reader, one validator and one scorer follow."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from annotator.kbp.records import Query
from annotator.kbp.slots import SLOTS_2009, SLOTS_2010, SLOTS_2012, SLOTS_2013, Slot
from core.faults import Refused

OFFICIAL = "official"


class SpanLimits(NamedTuple):
    """How many spans of each kind a response may have, and how many characters each."""

    filler: int
    entity: int
    justification: int
    length: int | None = None


class Mode(NamedTuple):
    """`match` is what a response must share with a key row beyond query, slot and filler."""

    match: str  # "provenance", "documents" or "nothing"
    description: str
    ignores_known: bool = False


@dataclass(frozen=True)
class Rules:
    year: int
    slots: dict[str, Slot]
    run_columns: tuple[str, ...]
    key_columns: tuple[str, ...]
    query_elements: tuple[str, ...]
    modes: dict[str, Mode]
    spans: SpanLimits
    # Each span names its document, so that a response may cite several.
    spans_name_documents: bool = False
    judges_justification: bool = False
    # Verdicts are written 1, 2, 3 and -1.
    numeric_verdicts: bool = True
    # Dates are written yyyy-mm-dd, with X for what is unknown.
    normalises_dates: bool = False
    # A Redundant response is a hit, and its class is part of the reference.
    redundant_earns_credit: bool = False
    # A single-valued slot with both Correct and Redundant rows adds two to the reference.
    single_slot_counts_twice: bool = False
    # Of key rows that match alike, the best verdict stands, not the first or the last Correct.
    best_verdict_stands: bool = False
    # The official scorer stops at a second answer for a single-valued slot.
    forbids_second_answer: bool = False

    def with_slots(self, extra: Iterable[Slot]) -> "Rules":
        return replace(self, slots=self.slots | {slot.name: slot for slot in extra})

    def open_slots(self, query: Query) -> list[Slot]:
        """The slots that are filled and scored for this query."""
        return [
            slot
            for slot in self.slots.values()
            if slot.entity_type == query.entity_type and slot.name not in query.ignore
        ]

    def scored_slots(self, queries: Iterable[Query]) -> dict[tuple[str, str], Slot]:
        """The official slot list, by query id and slot name."""
        return {(query.id, slot.name): slot for query in queries for slot in self.open_slots(query)}

    def mode(self, name: str) -> Mode:
        if name not in self.modes:
            raise Refused(
                f"The {self.year} rules have no mode '{name}'. Use one of {', '.join(self.modes)}."
            )
        return self.modes[name]


def _by_name(slots: Iterable[Slot]) -> dict[str, Slot]:
    return {slot.name: slot for slot in slots}


def _names(spaced: str) -> tuple[str, ...]:
    return tuple(spaced.split())


_ANYDOC = Mode("nothing", "The filler must match; the document need not.")

_2009 = Rules(
    year=2009,
    slots=_by_name(SLOTS_2009),
    run_columns=_names("query slot run docid filler"),
    key_columns=_names(
        "number query pool slot docid filler_start filler_end filler normalised class verdict"
    ),
    query_elements=_names("name docid enttype nodeid"),
    modes={
        OFFICIAL: Mode("documents", "The filler and its document must match."),
        "anydoc": _ANYDOC,
    },
    spans=SpanLimits(filler=1, entity=0, justification=0),
)
_2010 = replace(_2009, year=2010, slots=_by_name(SLOTS_2010))
_2012 = replace(
    _2010,
    year=2012,
    slots=_by_name(SLOTS_2012),
    run_columns=_names(
        "query slot run docid filler filler_start filler_end"
        " justification_start justification_end confidence"
    ),
    key_columns=_names(
        "number query:slot docid verdict class filler unused filler_range"
        " justification justification_range"
    ),
    query_elements=_names("name docid beg end enttype nodeid"),
    spans=SpanLimits(filler=1, entity=0, justification=1),
    judges_justification=True,
    normalises_dates=True,
)
_2013 = replace(
    _2012,
    year=2013,
    slots=_by_name(SLOTS_2013),
    run_columns=_names(
        "query slot run docid filler filler_spans entity_spans justification_spans confidence"
    ),
    key_columns=_names(
        "number query:slot docid filler filler_spans entity_spans justification_spans"
        " filler_spans_verdict entity_spans_verdict justification verdict class"
    ),
    modes={
        OFFICIAL: Mode("provenance", "The filler, its documents and its offsets must match."),
        "diagnostic": Mode(
            "provenance",
            "As official, but answers that were already known neither earn nor cost.",
            ignores_known=True,
        ),
        "ignoreoffsets": Mode("documents", "The filler and its documents must match."),
        "anydoc": _ANYDOC,
    },
    spans=SpanLimits(filler=2, entity=2, justification=2),
    numeric_verdicts=False,
    redundant_earns_credit=True,
    single_slot_counts_twice=True,
    best_verdict_stands=True,
    forbids_second_answer=True,
)
_2014 = replace(
    _2013,
    year=2014,
    run_columns=_names("query slot run justification_spans filler filler_spans confidence"),
    key_columns=_names(
        "number query:slot justification_spans filler filler_spans verdict justification class"
    ),
    query_elements=_names("name docid beg end enttype"),
    spans=SpanLimits(filler=2, entity=0, justification=4, length=150),
    spans_name_documents=True,
    single_slot_counts_twice=False,
)

_RULES = {rules.year: rules for rules in (_2009, _2010, _2012, _2013, _2014)}
YEARS = tuple(_RULES)


def rules_for(year: int) -> Rules:
    if year not in _RULES:
        raise Refused(f"There are no rules for {year}. Use one of {', '.join(map(str, YEARS))}.")
    return _RULES[year]
