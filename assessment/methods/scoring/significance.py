"""Whether two runs differ: Wilcoxon's signed-rank test on paired figures."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

MOST_EXACT_PAIRS = 200
# Differences of ratios that are equal on paper must tie.
_PLACES = 12


class SignedRank(NamedTuple):
    """`statistic` is the smaller rank sum. Where the test is undefined, `reason` says why."""

    pairs: int
    statistic: float | None = None
    p: float | None = None
    reason: str = ""


def wilcoxon(differences: Iterable[float]) -> SignedRank:
    """Two-sided. Zeros are dropped and ties share their mean rank.

    p is exact, given the ties, up to `MOST_EXACT_PAIRS`; beyond, it is the normal
    approximation with no continuity correction. SciPy's exact test does not allow for ties,
    and its permutation test is too slow for a table of every pair of runs.
    """
    given = np.round(np.fromiter(differences, float), _PLACES)
    signed = given[given != 0]
    if not signed.size:
        return SignedRank(0, reason="every difference is zero" if given.size else "no pairs")
    _, place, ties = np.unique(np.abs(signed), return_inverse=True, return_counts=True)
    # Doubled, so that mean ranks are whole numbers.
    ranks = (2 * np.cumsum(ties) - ties + 1)[place]
    smaller = int(min(ranks[signed > 0].sum(), ranks[signed < 0].sum()))
    tail = _exact_tail if signed.size <= MOST_EXACT_PAIRS else _normal_tail
    return SignedRank(signed.size, smaller / 2, min(1.0, 2 * tail(ranks, smaller)))


def _exact_tail(ranks: np.ndarray, bound: int) -> float:
    """The chance that the ranks, each taken on the toss of a coin, sum to at most `bound`."""
    ways = np.zeros(bound + 1)
    ways[0] = 1
    for rank in ranks[ranks <= bound].tolist():
        ways[rank:] += ways[:-rank]
    return float(ways.sum() / 2.0**ranks.size)


def _normal_tail(ranks: np.ndarray, bound: int) -> float:
    from statistics import NormalDist

    return NormalDist(ranks.sum() / 2, np.linalg.norm(ranks) / 2).cdf(bound)
