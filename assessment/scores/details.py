"""Where one run gains and loses."""

from dataclasses import dataclass

from annotator.kbp.records import NOT_ASSESSED, REDUNDANT
from assessment.methods.scoring.curves import Point, precision_recall
from assessment.methods.scoring.tally import Result, Tally
from assessment.scores.scoring import Scoring

CAUSES = {
    Result.WRONG: "Wrong",
    Result.INEXACT: "Inexact",
    Result.REPEATED: "Repeats an answer",
    Result.KNOWN: "Already known",
    Result.UNJUDGED: "Unjudged",
}


@dataclass(frozen=True)
class PartRow:
    """`group` is a slot, a query id, an entity type or a genre. `label` is a query's name."""

    run: str
    group: str
    label: str
    score: Tally


@dataclass(frozen=True)
class ErrorRow:
    """A response that earned nothing. `line` is its line in the run's file."""

    line: int
    query: str
    query_name: str
    slot: str
    filler: str
    docid: str
    confidence: float | None
    result: Result
    cause: str


@dataclass(frozen=True)
class MissRow:
    """An answer that the run did not find, shown by one of its fillers."""

    query: str
    query_name: str
    slot: str
    filler: str
    docid: str
    already_known: bool


def part_rows(scoring: Scoring, by: str, run_id: int | None = None) -> list[PartRow]:
    """Of one run or, with none named, of all."""
    labels = scoring.query_names if by == "query" else {}
    return [
        PartRow(scoring.run(one).name, group, labels.get(group, ""), tally)
        for one in (scoring.runs if run_id is None else [run_id])
        for group, tally in scoring.parts(one, by).items()
    ]


def error_rows(scoring: Scoring, run_id: int, only: Result | None = None) -> list[ErrorRow]:
    return [
        ErrorRow(
            line,
            answer.query,
            scoring.query_names[answer.query],
            answer.slot,
            answer.filler,
            answer.docid,
            confidence,
            result,
            "Not assessed" if row and row.verdict == NOT_ASSESSED else CAUSES[result],
        )
        for (answer, confidence, line), result, row in scoring.outcomes(run_id)
        if result not in scoring.scorer.hits and only in (None, result)
    ]


def miss_rows(scoring: Scoring, run_id: int) -> list[MissRow]:
    return [
        MissRow(
            answer.query,
            scoring.query_names[answer.query],
            answer.slot,
            answer.filler,
            answer.docid,
            verdict == REDUNDANT,
        )
        for answer, verdict, *_ in sorted(scoring.scorer.misses(scoring.outcomes(run_id)))
    ]


def curve(scoring: Scoring, run_id: int) -> list[Point]:
    return precision_recall(scoring.scorer, scoring.outcomes(run_id))
