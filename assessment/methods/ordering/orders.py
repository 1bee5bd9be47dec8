"""From a pool and the judgments so far to the order of everything that is left."""

import numpy as np

from assessment.methods.ordering import fixed, groups
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.model import chance_new, chance_right
from assessment.methods.ordering.plan import Plan, judgments_between_ranks
from assessment.methods.ordering.pool import Judged, Pool
from assessment.methods.ordering.sample import mix_in_sample
from assessment.methods.ordering.settling import worth_for_ranking

LONGEST_STRETCH = 8
# A stretch gathers its query's items from this many of the next rankings' worth of items.
_LOOK_AHEAD = 4
# A second provenance waits for the verdict on the first, which the model will learn from.
_PATIENCE = 0.5
# Items less likely than this to add a class come in the order that is quickest to read.
_FAINT_HOPE = 0.005


def rank(features: Features, judged: Judged, plan: Plan) -> np.ndarray:
    """The unjudged items, first to last."""
    waiting = judged.unjudged(features.pool)
    if not len(waiting):
        return waiting
    order = _ORDERS[plan.order](features, judged, plan, waiting)
    return mix_in_sample(features, judged, plan, order)


def best_first(items: np.ndarray, worth: np.ndarray) -> np.ndarray:
    """`worth` is by item of the pool. Ties keep their order."""
    return items[np.argsort(-worth[items], kind="stable")]


def team_votes(pool: Pool) -> np.ndarray:
    """The teams that gave each item's filler, whatever its letter case."""
    spellings = groups.numbered(answer.filler.lower() for answer in pool.answers)
    return pool.votes(groups.crossed(pool.query_slot, spellings))


def _alphabetical(features: Features, judged: Judged, plan: Plan, items: np.ndarray) -> np.ndarray:
    return items


def _by_vote(features: Features, judged: Judged, plan: Plan, items: np.ndarray) -> np.ndarray:
    pool = features.pool
    # Among equal votes a slot stays together, and slots come in no team's or query's favour.
    slot_lots = features.lots(0)[groups.firsts(pool.query_slot)][pool.query_slot]
    return items[np.lexsort((pool.filler[items], slot_lots[items], -team_votes(pool)[items]))]


def _by_filler(features: Features, judged: Judged, plan: Plan, items: np.ndarray) -> np.ndarray:
    return items[np.argsort(features.reading_places[items])]


def _by_fixed(features: Features, judged: Judged, plan: Plan, items: np.ndarray) -> np.ndarray:
    order = best_first(items, fixed.scores(features, dict(plan.weights)))
    return _in_stretches(features.pool, order, len(judged))


def _by_model(features: Features, judged: Judged, plan: Plan, items: np.ndarray) -> np.ndarray:
    pool = features.pool
    right = chance_right(features, judged)
    worth = right * chance_new(features, judged)
    order = best_first(items[worth[items] >= _FAINT_HOPE], worth)
    rest = _by_filler(features, judged, plan, items[worth[items] < _FAINT_HOPE])
    # An item adds a class only if its better rivals turn out wrong.
    worth[order] *= np.exp(
        groups.before(pool.rivals[order], np.log(_PATIENCE * (1 - right[order])))
    )
    return np.concatenate([_in_stretches(pool, best_first(order, worth), len(judged)), rest])


def _by_ranking(features: Features, judged: Judged, plan: Plan, items: np.ndarray) -> np.ndarray:
    order = best_first(items, worth_for_ranking(features, judged))
    return _in_stretches(features.pool, order, len(judged))


def _in_stretches(pool: Pool, order: np.ndarray, judged: int) -> np.ndarray:
    """Bring a query's next few items forward to its best one: a change of entity costs time."""
    window = np.arange(len(order)) // (_LOOK_AHEAD * judgments_between_ranks(judged))
    visit = groups.crossed(window, pool.query[order])
    place = groups.before(visit, np.ones(len(order))).astype(np.int64)
    stretch = groups.crossed(visit, place // LONGEST_STRETCH)
    return order[np.argsort(groups.firsts(stretch)[stretch], kind="stable")]


_ORDERS = {
    "model": _by_model,
    "ranking": _by_ranking,
    "filler": _by_filler,
    "vote": _by_vote,
    "fixed": _by_fixed,
    "alphabetical": _alphabetical,
}
