"""Two chances for each item: that it is right, and that it then adds a class to the key."""

import numpy as np
from scipy import sparse

from assessment.methods.ordering import groups
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.groups import indicators
from assessment.methods.ordering.pool import Judged
from assessment.methods.ordering.regression import Block, expit, fit, logit

_PENALTY = 2.5
_FOLDS = 5
_MEASURE_SCALE = 0.3
_EVIDENCE_SCALE = 0.8
# Until there are this many right and this many wrong judgments, votes stand in for the model.
_FEWEST_OF_EACH = 10
_USUAL_NOVELTY = {"filler": 0.02, "words": 0.3}
# Not 0, since the judgment that filled the slot may be a mistake.
_FILLED_SLOT_NOVELTY = 0.002


def can_learn(outcomes: np.ndarray) -> bool:
    return _FEWEST_OF_EACH <= outcomes.sum() <= len(outcomes) - _FEWEST_OF_EACH


def _predict(
    blocks: list[Block], items: np.ndarray, outcomes: np.ndarray, penalty: float = _PENALTY
) -> np.ndarray:
    """Fit on `items` and give every item's chance."""
    return expit(fit(blocks, items, outcomes, penalty).odds(blocks)).clip(1e-6, 1 - 1e-6)


def chance_by_vote(features: Features) -> np.ndarray:
    """A guess that needs no judgments."""
    columns = features.traits.columns
    return expit(columns["teams by standing"] + 0.5 * columns["standing"] + logit(0.15))


def chance_given(features: Features, lessons: Judged, *evidence: np.ndarray) -> np.ndarray:
    """Each item's chance of being right, by weights that are fitted to `lessons`."""
    if not can_learn(lessons.right):
        return chance_by_vote(features)
    blocks = [Block(features.traits.table, _MEASURE_SCALE), *map(Block, features.identities)]
    blocks += [Block(columns, _EVIDENCE_SCALE) for columns in evidence]
    return _predict(blocks, lessons.items, lessons.right)


def chance_right(features: Features, judged: Judged) -> np.ndarray:
    return chance_given(features, judged, features.evidence(judged))


def held_out_chance(features: Features, judged: Judged, evidence: np.ndarray) -> np.ndarray:
    """For each judgment, the chance of Correct by weights that were fitted without it."""
    fold = (features.lots(-1)[judged.items] * _FOLDS).astype(int)
    chances = np.zeros(len(judged))
    for held in (fold == number for number in range(_FOLDS)):
        chances[held] = chance_given(features, judged[~held], evidence)[judged.items[held]]
    return chances


def chance_new(features: Features, judged: Judged) -> np.ndarray:
    """Learnt from the classes that assessors have formed so far."""
    pool = features.pool
    same = features.precedents(judged)
    taught = judged.right & ~pool.single[judged.items] & (judged.classes > 0)
    new = judged.finds(pool)[taught]
    if can_learn(new):
        by_slot = [indicators(pool.slot, same[name]) for name in ("filler", "words", "slot")]
        blocks = [
            Block(np.column_stack([*same.values()]).astype(np.float32), 2),
            Block(features.traits.table, 0.1),
            Block(sparse.hstack([indicators(pool.slot), *by_slot], format="csr")),
        ]
        chances = _predict(blocks, judged.items[taught], new, penalty=1)
    else:
        chances = np.select([same[name] for name in _USUAL_NOVELTY], [*_USUAL_NOVELTY.values()], 1)
    chances[~same["slot"]] = 1
    chances[same["slot"] & pool.single] = _FILLED_SLOT_NOVELTY
    return chances


def likely_classes(features: Features, judged: Judged) -> np.ndarray:
    """Each item's class if right: that of its filler, or of a similar one with more behind it."""
    pool = features.pool
    fillers = groups.count(pool.filler)
    right = judged[judged.right]
    known = fillers + right.class_groups(pool)
    found = pool.filler[right.items]
    labels = np.arange(fillers)
    labels[found] = known
    strength = groups.highest(pool.filler, features.traits.support)
    strength[found] = np.inf
    first, second = pool.similar.nonzero()
    pairs = np.flatnonzero(strength[second] > strength[first])
    pairs = pairs[np.argsort(strength[second[pairs]], kind="stable")]
    labels[first[pairs]] = labels[second[pairs]]
    by_item = labels[pool.filler]
    by_item[right.items] = known
    return groups.crossed(pool.query_slot, np.where(pool.single, 0, by_item))
