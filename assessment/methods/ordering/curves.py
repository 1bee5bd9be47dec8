"""Classes found against judgments made: Figure 11 of the 2010 overview, and the online model."""

from collections.abc import Sequence

import numpy as np

from annotator.kbp.records import KeyRow
from assessment.methods.ordering import fixed
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.model import can_learn
from assessment.methods.ordering.orders import best_first, rank
from assessment.methods.ordering.plan import Plan
from assessment.methods.ordering.pool import Judged, Pool
from assessment.methods.ordering.replay import judgments_to, replay, truth_of
from assessment.methods.ordering.results import Curve
from assessment.methods.scoring.scorer import Scorer
from core.progress import Progress, silent

_POINTS = 80


def curves(
    pool: Pool, key: Sequence[KeyRow], weights: fixed.Weights, progress: Progress = silent
) -> list[Curve]:
    """Without `weights`, the fixed model learns from one half of the queries for the other.

    Every curve's milestones are shares of the classes that the systems found.
    """
    systems = pool.without_manual_runs()
    features, truth = Features(systems), truth_of(systems, key)
    verdicts, items = truth.judged, np.arange(systems.size)
    scorer = Scorer(pool.rules, pool.queries.values(), key)
    f1 = np.array([scorer.score(run.responses).f1 or 0 for run in systems.runs])
    best_run_first = best_first(items, systems.best_response(f1[systems.response_run]))
    by_model = replay(features, truth, Plan("model"), 100, progress).items
    orders = {
        "Online model": np.concatenate([by_model, np.setdiff1d(items, by_model)]),
        "Alphabetical": rank(features, verdicts[:0], Plan("alphabetical")),
        "Vote": rank(features, verdicts[:0], Plan("vote")),
        "Fixed model": _by_fixed_model(features, verdicts, weights),
        "Oracle: correct first": best_first(items, verdicts.right * 1.0),
        "Oracle: best run first": best_run_first,
    }
    drawn = [
        _curve(name, systems, verdicts[order], truth.classes)
        for name, order in orders.items()
        if len(order)
    ]
    if pool.is_manual.any():
        everything = truth_of(pool, key).judged
        manual = pool.response_item[pool.is_manual[pool.response_run]].tolist()
        then = [pool.numbers[systems.answers[item]] for item in best_run_first]
        for name, given in (("Annotators", manual), ("Annotators, then best run", manual + then)):
            judged = everything[np.fromiter(dict.fromkeys(given), np.int64)]
            drawn.append(_curve(name, pool, judged, truth.classes))
    return drawn


def _by_fixed_model(features: Features, verdicts: Judged, weights: fixed.Weights) -> np.ndarray:
    """No order at all if there is too little to learn from."""
    if weights:
        return rank(features, verdicts[:0], Plan("fixed", weights=weights))
    even = features.pool.query % 2 == 0
    if not (can_learn(verdicts.right[even]) and can_learn(verdicts.right[~even])):
        return verdicts.items[:0]
    halves = (fixed.scores(features, fixed.train(features, verdicts[h])) for h in (~even, even))
    return best_first(verdicts.items, np.where(even, *halves))


def _curve(name: str, pool: Pool, judged: Judged, classes: int) -> Curve:
    found = np.r_[0, np.cumsum(judged.finds(pool))]
    # Closer together at the start, where the curves part.
    costs = np.unique((np.linspace(0, 1, _POINTS) ** 2 * len(judged)).round().astype(int))
    points = list(zip(costs.tolist(), found[costs].tolist(), strict=True))
    return Curve(name, judgments_to(pool, judged, classes), points)
