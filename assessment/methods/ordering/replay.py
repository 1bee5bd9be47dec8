"""Judging a pool again in some order, with a finished key in the assessor's seat."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from annotator.kbp.records import WRONG, KeyRow
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.orders import rank
from assessment.methods.ordering.plan import LEARNING_ORDERS, Plan, judgments_between_ranks
from assessment.methods.ordering.pool import Judged, Pool
from assessment.methods.ordering.results import MILESTONES
from assessment.methods.scoring.matching import (
    group_rows,
    match_key,
    standing_row,
    with_own_classes,
)
from core.progress import Progress, silent


class Truth(NamedTuple):
    """`judged` holds every item, in the pool's order. Those `unlisted` in the key are wrong."""

    judged: Judged
    classes: int
    unlisted: int


def truth_of(pool: Pool, key: Iterable[KeyRow]) -> Truth:
    match = match_key(pool.rules)
    listed = group_rows(with_own_classes(key, pool.rules), match)
    rows = [
        standing_row(alike, pool.rules)._replace(answer=answer)
        if (alike := listed.get(match(answer)))
        else KeyRow(answer, WRONG)
        for answer in pool.answers
    ]
    judged = Judged.of(pool, rows)
    unlisted = sum(match(answer) not in listed for answer in pool.answers)
    return Truth(judged, int(judged.finds(pool).sum()), unlisted)


def replay_steps(features: Features, verdicts: Judged, plan: Plan) -> Iterator[Judged]:
    """The judgments so far, after each ranking. `verdicts` is as `Truth.judged`."""
    judged = verdicts[:0]
    while len(judged) < len(verdicts):
        order = rank(features, judged, plan)
        if plan.order in LEARNING_ORDERS:
            order = order[: judgments_between_ranks(len(judged))]
        judged = verdicts[np.concatenate([judged.items, order])]
        yield judged


def replay(
    features: Features,
    truth: Truth,
    plan: Plan,
    until: float = MILESTONES[-1],
    progress: Progress = silent,
) -> Judged:
    """Stops once `until` percent of the classes are found."""
    judged, wanted = truth.judged[:0], _classes_for(until, truth.classes)
    for judged in replay_steps(features, truth.judged, plan):
        found = int(judged.finds(features.pool).sum())
        progress(min(found, wanted), wanted, "Classes found")
        if found >= wanted:
            break
    return judged


def _classes_for(percent: float, classes: int) -> int:
    return math.ceil(percent * classes / 100)


def judgments_to(pool: Pool, judged: Judged, classes: int) -> dict[str, int | None]:
    """None where the share was not reached, or there is no class to find."""
    costs = dict(enumerate((np.flatnonzero(judged.finds(pool)) + 1).tolist(), start=1))
    return {str(percent): costs.get(_classes_for(percent, classes)) for percent in MILESTONES}


def switches(pool: Pool, items: np.ndarray) -> int:
    """How often the query changes from one item to the next."""
    return int(np.count_nonzero(np.diff(pool.query[items])))
