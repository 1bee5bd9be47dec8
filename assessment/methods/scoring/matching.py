"""How a response finds its key row, and which row stands when several match alike."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from annotator.kbp.records import (
    ACCEPTED,
    CORRECT,
    Answer,
    KeyRow,
    Run,
    parse_spans,
    without_release,
)
from annotator.kbp.rules import OFFICIAL, Rules

Group = TypeVar("Group", bound=Hashable)
MatchKey = Callable[[Answer], Hashable]

# Above any class number that a key may hold.
_FIRST_OWN_CLASS = 10**9
_BEST_FIRST = "CRIXW"


def match_key(rules: Rules, mode: str = OFFICIAL) -> MatchKey:
    """A function whose value is equal for answers that the mode does not tell apart."""
    match = rules.mode(mode).match
    if match == "provenance":
        return lambda answer: answer
    if match == "nothing":
        return lambda answer: answer[:3]
    if rules.spans_name_documents:
        return lambda answer: (
            answer[:3],
            _documents(answer.justification_spans),
            _documents(answer.filler_spans),
        )
    return lambda answer: answer[:4]


def _documents(column: str) -> frozenset[str]:
    return frozenset(span.docid for span in parse_spans(column, ""))


def with_own_classes(rows: Iterable[KeyRow], rules: Rules) -> list[KeyRow]:
    """Each accepted answer that has no class becomes a class of its own."""
    official = match_key(rules)
    own: dict[Hashable, int] = {}
    return [
        row._replace(class_number=own.setdefault(official(row.answer), _FIRST_OWN_CLASS + len(own)))
        if not row.class_number and row.verdict in ACCEPTED
        else row
        for row in rows
    ]


def group_rows(rows: Iterable[KeyRow], key: Callable[[Answer], Group]) -> dict[Group, list[KeyRow]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row.answer)].append(row)
    return groups


def standing_row(rows: Sequence[KeyRow], rules: Rules) -> KeyRow:
    if len(rows) == 1:
        return rows[0]
    if not rules.best_verdict_stands:
        return next((row for row in reversed(rows) if row.verdict == CORRECT), rows[0])
    best = min(rows, key=lambda row: _BEST_FIRST.index(row.verdict))
    smallest = min((row.class_number for row in rows if row.class_number), default=0)
    return best._replace(class_number=smallest)


def other_releases(rows: Iterable[KeyRow], runs: Iterable[Run]) -> list[str]:
    """Runs whose document ids differ from the key's in LDC's suffix, and so match no row."""
    judged = {row.answer.docid for row in rows}
    by_stem = {without_release(docid): docid for docid in sorted(judged)}
    warnings = []
    for run in runs:
        others = {response.answer.docid for response in run.responses} - judged
        if twins := [docid for docid in others if without_release(docid) in by_stem]:
            warnings.append(
                f"{run.name} cites {min(twins)} where the key has"
                f" {by_stem[without_release(min(twins))]}. Only the anydoc mode matches such"
                f" ids, of which it has {len(twins):,}"
            )
    return warnings


def conflicts(rows: Iterable[KeyRow], rules: Rules) -> list[str]:
    """Where rows that officially match alike disagree, which stops the scorers up to 2012."""
    return [
        f"{alike[0].answer.query} {alike[0].answer.slot} {alike[0].answer.filler!r}"
        f" in {alike[0].answer.docid} has rows with different judgments or classes"
        for alike in group_rows(rows, match_key(rules)).values()
        if len(alike) > 1
        and len({(row.verdict, row.verdict == CORRECT and row.class_number) for row in alike}) > 1
    ]
