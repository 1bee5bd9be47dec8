"""A random sample of the pool whose inclusion probabilities are known.

This is sequential Poisson sampling. Each item has a weight that no judgment affects, and a
lot from 0 to 1. Items are drawn in the order of lot / weight. Once all below a threshold are
judged, each item has had the chance min(1, threshold * weight) of being in the sample.
"""

from typing import NamedTuple

import numpy as np

from assessment.methods.ordering.features import Features
from assessment.methods.ordering.model import chance_by_vote
from assessment.methods.ordering.plan import LARGEST_SAMPLE_SHARE, Plan
from assessment.methods.ordering.pool import Judged

# Sampled items come in blocks, so that they break fewer stretches.
_BLOCK = 50
# A few drawn items may be skipped, disputed or still on a desk without ending the sample.
_GAPS_ALLOWED = 3
_GAP_SHARE_ALLOWED = 0.02


class Sample(NamedTuple):
    """`probabilities` are those of every item in the pool."""

    items: np.ndarray
    probabilities: np.ndarray


def _draws(features: Features, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Each item's weight and its turn. Doubtful items that move a run's F1 more weigh more."""
    pool = features.pool
    shares = 1 / (pool.run_sizes + np.median(pool.run_sizes))[pool.response_run]
    leverage = np.sqrt(np.bincount(pool.response_item, shares**2, pool.size))
    right = chance_by_vote(features)
    weights = leverage * np.sqrt(right * (1 - right))
    weights = weights / weights.mean() + 0.1
    return weights, features.lots(seed) / weights


def judged_sample(features: Features, judged: Judged, seed: int) -> Sample:
    weights, turns = _draws(features, seed)
    drawn = np.argsort(turns)
    done = judged.spread(features.pool, 1)[drawn] > 0
    allowed = _GAPS_ALLOWED + _GAP_SHARE_ALLOWED * np.arange(len(drawn))
    ends = np.flatnonzero(np.cumsum(~done) > allowed)
    if not len(ends):
        return Sample(drawn[done], np.ones(len(drawn)))
    end = ends[0]
    return Sample(drawn[:end][done[:end]], np.minimum(1, turns[drawn[end]] * weights))


def mix_in_sample(features: Features, judged: Judged, plan: Plan, order: np.ndarray) -> np.ndarray:
    """Keep the sample at `plan.sample_share` of the judgments. An item judged anyway is free."""
    if not plan.sample_share:
        return order
    pool = features.pool
    drawn = np.argsort(_draws(features, plan.seed)[1])
    waiting = np.flatnonzero(judged.spread(pool, 1)[drawn] == 0)
    # A sample that has fallen behind catches up without taking over the queue.
    soonest = np.arange(len(waiting)) / LARGEST_SAMPLE_SHARE
    due = np.maximum(waiting / plan.sample_share - len(judged), soonest)
    pulled = np.zeros(pool.size)
    pulled[drawn[waiting]] = (due - np.arange(len(waiting))) // _BLOCK * _BLOCK
    # Within a block, sampled items come query by query.
    pulled += pool.query / (pool.size + 1) - 1
    return order[np.argsort(np.minimum(np.arange(len(order)), pulled[order]), kind="stable")]
