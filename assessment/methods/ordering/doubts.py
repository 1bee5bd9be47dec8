"""The judgments that the model finds hardest to believe."""

import numpy as np

from annotator.kbp.records import NOT_ASSESSED
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.model import can_learn, held_out_chance
from assessment.methods.ordering.pool import Judged


def doubts(features: Features, judged: Judged) -> tuple[np.ndarray, np.ndarray]:
    """Judged items, most doubted first, and the model's chance that each verdict is mistaken."""
    judged = judged[judged.verdicts != NOT_ASSESSED]
    if not can_learn(judged.right):
        return judged.items[:0], np.zeros(0)
    doubt = abs(judged.right - held_out_chance(features, judged, features.evidence(judged)))
    order = np.argsort(-doubt, kind="stable")
    return judged.items[order], doubt[order]
