"""How much a score depends on which queries were chosen: the bootstrap over queries."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from assessment.methods.scoring.significance import SignedRank, wilcoxon
from assessment.methods.scoring.tally import Tally

RESAMPLES = 2000
LEVEL = 0.95

ByQuery = Mapping[str, Tally]


class Interval(NamedTuple):
    low: float
    high: float


class Intervals(NamedTuple):
    precision: Interval | None = None
    recall: Interval | None = None
    f1: Interval | None = None


def bootstrap(runs: Sequence[ByQuery], query_ids: Sequence[str]) -> list[Intervals]:
    """Percentile intervals. Every run meets the same resamples, and so does every call."""
    size = len(query_ids)
    if size < 2:
        return [Intervals() for _ in runs]
    draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    weights = draws.astype(float)
    ordered = sorted(query_ids)
    intervals = []
    for by_query in runs:
        counts = [
            (tally.hits, tally.responses, tally.reference) if tally else (0, 0, 0)
            for tally in map(by_query.get, ordered)
        ]
        hits, responses, reference = (weights @ np.array(counts, float)).T
        intervals.append(
            Intervals(
                _interval(hits, responses),
                _interval(hits, reference),
                _interval(2 * hits, responses + reference),
            )
        )
    return intervals


def _interval(parts: np.ndarray, wholes: np.ndarray) -> Interval | None:
    defined = wholes > 0
    if not defined.any():
        return None
    tail = (1 - LEVEL) / 2
    return Interval(*np.quantile(parts[defined] / wholes[defined], (tail, 1 - tail)).tolist())


class Comparison(NamedTuple):
    """Queries on which the first run has the higher F1, those on which the second has."""

    wins: int
    losses: int
    test: SignedRank


def compare(first: ByQuery, second: ByQuery) -> Comparison:
    """Pairs the runs' F1 on each query that has an answer in the key."""
    differences = [
        (tally.f1 or 0) - (second[query].f1 or 0)
        for query, tally in first.items()
        if tally.reference
    ]
    return Comparison(
        sum(difference > 0 for difference in differences),
        sum(difference < 0 for difference in differences),
        wilcoxon(differences),
    )
