"""Correcting the model's chances by the random sample.

The model learnt from items that an order chose, so it errs on the rest. The sample shows by
how much: overall, for fillers already found, and for each team and run.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from assessment.methods.ordering import groups
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.model import chance_given, held_out_chance
from assessment.methods.ordering.pool import Judged
from assessment.methods.ordering.regression import expit, logit
from assessment.methods.ordering.sample import Sample

# Standard deviations, in log odds, of the errors that are expected before the sample is seen.
_OVERALL, _SLOPE, _TRAIT, _TEAM, _RUN = 1.2, 0.2, 0.25, 0.7, 0.15
# The model has learnt from the sample too. This many of a team's items halve its error's variance.
_HALVES_TEAM_ERROR = 8
# An order may pass over the repeats of a right filler, and then the model cannot learn that about
# this share of them is right. So it is met halfway.
_USUAL_FOR_REPEATS = 0.85
_BANDS = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.85)
_NEWTON_STEPS = 8


class Calibration:
    def __init__(self, features: Features, judged: Judged, sample: Sample) -> None:
        pool = features.pool
        evidence = features.earlier_evidence(judged)
        chances = chance_given(features, judged, evidence)
        chances[judged.items] = held_out_chance(features, judged, evidence)
        right = judged.spread(pool, judged.right)
        found = groups.others(pool.filler, right) > 0
        self._odds = logit(chances)
        self._odds[found] = (self._odds[found] + logit(_USUAL_FOR_REPEATS)) / 2
        items = np.arange(pool.size)
        runs, teams = pool.runs_in(items), pool.teams_in(items)
        sampled = teams[sample.items].sum(axis=0)
        traits = [features.traits.columns[name] * _TRAIT for name in ("standing", "teams")]
        overall = np.column_stack(
            [found * _OVERALL, ~found * _OVERALL, self._odds * _SLOPE, *traits]
        )
        self._errors = sparse.hstack(
            [
                sparse.csr_array(overall),
                teams * (_TEAM / np.sqrt(1 + sampled / _HALVES_TEAM_ERROR)),
                runs * (_RUN / np.sqrt(np.maximum(runs.sum(axis=1), 1)))[:, None],
            ],
            format="csr",
        )
        bands = groups.crossed(np.digitize(chances, _BANDS), found.astype(np.int64))
        weights = _stands_for(sample, bands, 1 - judged.spread(pool, 1))
        # Once the pool is judged, the sample is all of it and stands for nothing.
        items = sample.items[weights > 0]
        self._fit(items, right[items], weights[weights > 0])

    def _fit(self, items: np.ndarray, right: np.ndarray, weights: np.ndarray) -> None:
        """The weighted posterior's mode and curvature, under a standard normal prior."""
        # Unequal weights carry the information of fewer items (Kish's effective size).
        weights = weights * weights.sum() / max(weights @ weights, 1e-9)
        errors = self._errors[items].toarray()
        self._mode = np.zeros(errors.shape[1])
        for _ in range(_NEWTON_STEPS):
            chances = expit(self._odds[items] + errors @ self._mode)
            curvature = (errors.T * (weights * chances * (1 - chances))) @ errors
            self._covariance = np.linalg.inv(curvature + np.eye(len(self._mode)))
            slope = errors.T @ (weights * (right - chances)) - self._mode
            self._mode += np.clip(self._covariance @ slope, -1, 1)

    def likeliest(self) -> np.ndarray:
        """Each item's chance of being right."""
        return expit(self._odds + self._errors @ self._mode)

    def draws(self, count: int, random: np.random.Generator) -> Iterator[np.ndarray]:
        """Other sets of chances that the sample allows."""
        for errors in random.multivariate_normal(self._mode, self._covariance, count):
            yield expit(self._odds + self._errors @ errors)


def _stands_for(sample: Sample, bands: np.ndarray, waiting: np.ndarray) -> np.ndarray:
    """How many unjudged items each sampled one stands for.

    That is 1 / probability - 1, less the share of items like it that the order judged anyway.
    """
    unsampled = np.ones(len(bands))
    unsampled[sample.items] = 0
    left = groups.total(bands, waiting) / np.maximum(groups.total(bands, unsampled), 1)
    return (1 / sample.probabilities[sample.items] - 1) * left[sample.items]
