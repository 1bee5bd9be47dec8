"""Counts first, ratios last."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Result(StrEnum):
    """What one response earned."""

    CORRECT = "correct"
    KNOWN = "redundant_with_kb"
    REPEATED = "redundant_in_run"
    INEXACT = "inexact"
    WRONG = "wrong"
    UNJUDGED = "unjudged"


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Tally:
    """As in the official scorers, `wrong` includes `unjudged`."""

    reference: int
    responses: int
    hits: int
    correct: int
    redundant_with_kb: int
    redundant_in_run: int
    inexact: int
    wrong: int
    unjudged: int
    redundant: int
    precision: float | None
    recall: float | None
    f1: float | None
    unjudged_share: float | None

    @classmethod
    def of(cls, results: Iterable[Result], reference: int, hits: Iterable[Result]) -> "Tally":
        """`hits` are the results that earn credit."""
        counts = Counter(results)
        responses = counts.total()
        earned = sum(counts[result] for result in hits)
        return cls(
            reference=reference,
            responses=responses,
            hits=earned,
            correct=counts[Result.CORRECT],
            redundant_with_kb=counts[Result.KNOWN],
            redundant_in_run=counts[Result.REPEATED],
            inexact=counts[Result.INEXACT],
            wrong=counts[Result.WRONG] + counts[Result.UNJUDGED],
            unjudged=counts[Result.UNJUDGED],
            redundant=counts[Result.KNOWN] + counts[Result.REPEATED],
            precision=ratio(earned, responses),
            recall=ratio(earned, reference),
            f1=ratio(2 * earned, responses + reference),
            unjudged_share=ratio(counts[Result.UNJUDGED], responses),
        )

    def as_dict(self) -> dict[str, float | None]:
        return {name: getattr(self, name) for name in FIGURES}


FIGURES = (
    "reference",
    "responses",
    "correct",
    "redundant",
    "inexact",
    "wrong",
    "precision",
    "recall",
    "f1",
    "redundant_with_kb",
    "redundant_in_run",
    "unjudged",
)
