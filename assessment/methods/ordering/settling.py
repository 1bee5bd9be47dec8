"""How much judging an item would do to settle the ranking of the runs."""

import numpy as np
from scipy import sparse

from assessment.methods.ordering import groups
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.model import chance_right
from assessment.methods.ordering.pool import Judged

# One verdict says much about the other items of its filler, so they wait for it.
_PATIENCE = 0.5
# The variance, in log odds, of the model's error on all of one filler, and on all of one team.
_FILLER_ERROR, _TEAM_ERROR = 1.0, 0.25


def worth_for_ranking(features: Features, judged: Judged) -> np.ndarray:
    """The variance that an item's verdict would take out of the differences between runs' F1.

    A verdict settles its own item, and part of the model's error on its filler and on its team.
    """
    pool, team = features.pool, features.traits.team
    waiting = 1 - judged.spread(pool, 1)
    right = chance_right(features, judged)
    doubt = right * (1 - right)
    given = pool.runs_in(np.arange(pool.size))
    # The key's size only scales the runs against each other, so a rough one will do.
    reference = 2 * (given.T @ right).max()
    effect = given * (~pool.is_manual / (pool.run_sizes + reference) * reference)
    at_stake = effect * (doubt * waiting)[:, None]

    def error_left(grouping: np.ndarray, at_first: float) -> np.ndarray:
        return 1 / (1 / at_first + np.bincount(grouping, doubt * (1 - waiting)))

    def moves(grouping: np.ndarray, error: np.ndarray) -> sparse.csr_array:
        """Groups by runs: how far a surprise in the group moves each run."""
        return (groups.indicators(grouping, error[grouping]).T @ at_stake).tocsr()

    team_error = error_left(team, _TEAM_ERROR)
    near = effect + moves(pool.filler, error_left(pool.filler, _FILLER_ERROR))[pool.filler]
    worth = doubt * waiting * _spreads(near.tocoo(), moves(team, team_error).toarray(), team)

    # Each item counts on the verdicts that will come before its own.
    order = np.argsort(-worth, kind="stable")
    worth[order] *= _PATIENCE ** groups.before(pool.filler[order], waiting[order])
    order = np.argsort(-worth, kind="stable")
    worth[order] /= (1 + team_error[team[order]] * groups.before(team[order], doubt[order])) ** 2
    return worth


def _spreads(near: sparse.coo_array, by_team: np.ndarray, team: np.ndarray) -> np.ndarray:
    """The squared deviations in each row of `near + by_team[team]`, which is too large to make.

    They are deviations because what moves all runs alike moves none in the ranking.
    """
    beside = by_team[team[near.row], near.col]
    squares = np.bincount(near.row, near.data * (near.data + 2 * beside), len(team))
    squares += (by_team**2).sum(axis=1)[team]
    sums = near.sum(axis=1) + by_team.sum(axis=1)[team]
    return squares - sums**2 / (near.shape[1] + 1)
