"""What a run would score if it kept only its more confident responses."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from assessment.methods.scoring.scorer import Outcome, Scorer
from assessment.methods.scoring.tally import Result, ratio


@dataclass(frozen=True)
class Point:
    """The score of the responses whose confidence is at least `confidence`."""

    confidence: float
    responses: int
    hits: int
    precision: float
    recall: float | None
    f1: float


def precision_recall(scorer: Scorer, outcomes: Sequence[Outcome]) -> list[Point]:
    """A point for each confidence, highest first. Empty if the run gives none.

    The most confident response of a class earns its credit, wherever it is in the file.
    """
    if all(outcome.response.confidence is None for outcome in outcomes):
        return []
    unclaimed = {_class_of(outcome) for outcome in outcomes if outcome.result in scorer.hits}
    claims = (*scorer.hits, Result.REPEATED)
    reference = scorer.reference.total
    points = []
    responses = hits = 0
    for confidence, tied in groupby(sorted(outcomes, key=_confidence, reverse=True), _confidence):
        for outcome in tied:
            responses += 1
            if outcome.result in claims and _class_of(outcome) in unclaimed:
                unclaimed.remove(_class_of(outcome))
                hits += 1
        f1 = 2 * hits / (responses + reference)
        points.append(
            Point(confidence, responses, hits, hits / responses, ratio(hits, reference), f1)
        )
    return points


def _confidence(outcome: Outcome) -> float:
    return outcome.response.confidence or 0.0


def _class_of(outcome: Outcome) -> tuple[tuple[str, str], int | None]:
    return outcome.response.answer[:2], outcome.row.class_number if outcome.row else None
