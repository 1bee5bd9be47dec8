"""How much judging an item would do to settle the ranking of the runs."""

import numpy as np

from assessment.methods.ordering import groups
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.model import chance_right
from assessment.methods.ordering.pool import Judged

# One verdict says much about the other items of its filler, so they wait for it.
_PATIENCE = 0.5
# How much of an item's doubt it shares with the rest of its filler.
_SHARED = 0.2


def worth_for_ranking(features: Features, judged: Judged) -> np.ndarray:
    """The variance that an item's verdict would take out of the differences between runs' F1."""
    pool = features.pool
    waiting = 1 - judged.spread(pool, 1)
    right = chance_right(features, judged)
    doubt = right * (1 - right) * waiting
    given = pool.runs_in(np.arange(pool.size))
    # The key's size only scales the runs against each other, so a rough one will do.
    reference = 2 * (given.T @ right).max()
    effect = given * (~pool.is_manual / (pool.run_sizes + reference) * reference)
    own = (effect * doubt[:, None]).tocsr()
    of_filler = (groups.indicators(pool.filler).T @ own).tocsr()[pool.filler]
    moved = own * (1 - _SHARED) + of_filler * _SHARED
    # What moves all runs alike moves none in the ranking.
    spread = (moved * moved).sum(axis=1) - moved.sum(axis=1) ** 2 / (len(pool.runs) + 1)
    worth = spread / np.maximum(doubt, 1e-9)
    order = np.argsort(-worth, kind="stable")
    worth[order] *= _PATIENCE ** groups.before(pool.filler[order], waiting[order])
    return worth
