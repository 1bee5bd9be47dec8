"""The 2010 overview's re-ranker: a maximum-entropy model, trained once on another key."""

import numpy as np

from annotator.kbp.slots import canonical_name
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.model import can_learn
from assessment.methods.ordering.pool import Judged
from assessment.methods.ordering.regression import Block, fit
from core.faults import Refused

Weights = dict[str, float]

# Strong, because the weights must hold for other teams and another format.
_PENALTY = 100


def _columns(features: Features) -> dict[str, np.ndarray]:
    slots = np.array([canonical_name(answer.slot) for answer in features.pool.answers])
    return features.traits.columns | {str(slot): slots == slot for slot in np.unique(slots)}


def train(features: Features, judged: Judged) -> Weights:
    if not can_learn(judged.right):
        raise Refused("That key has too few right or too few wrong responses to train a model on.")
    columns = _columns(features)
    table = np.column_stack([*columns.values()])
    (weights,) = fit([Block(table)], judged.items, judged.right, _PENALTY).weights
    return dict(zip(columns, weights.tolist(), strict=True))


def scores(features: Features, weights: Weights) -> np.ndarray:
    weighted = (values * weights.get(name, 0) for name, values in _columns(features).items())
    return sum(weighted, np.zeros(features.pool.size))
