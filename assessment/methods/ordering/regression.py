"""Logistic regression, which is the maximum-entropy model of two outcomes.

scikit-learn would run the same optimiser, but takes one matrix. Ours are part dense and part
sparse, and joining them costs more time and memory than the fit.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit

_STOPPING = {"gtol": 1e-3, "ftol": 1e-12, "maxiter": 200}


class Block(NamedTuple):
    """Columns of float32, dense or sparse. The larger the `scale`, the freer their weights."""

    columns: np.ndarray | sparse.csr_array
    scale: float = 1.0


class Fit(NamedTuple):
    """`weights` has an array for each block."""

    weights: list[np.ndarray]
    intercept: float

    def odds(self, blocks: Sequence[Block]) -> np.ndarray:
        """Each row's log odds."""
        parts = [one.columns @ weights for one, weights in zip(blocks, self.weights, strict=True)]
        return np.sum(parts, axis=0, dtype=float) + self.intercept


def fit(blocks: Sequence[Block], rows: np.ndarray, outcomes: np.ndarray, penalty: float) -> Fit:
    """Minimise the log loss on these rows, plus `penalty` times half the squared weights."""
    # Slow to import, and a pool with no judgments is ranked without it.
    from scipy.optimize import minimize

    lessons = [Block(columns[rows]) for columns, _ in blocks]
    transposed = [lesson.columns.T for lesson in lessons]
    widths = [columns.shape[1] for columns, _ in blocks]
    # Most sparse columns are empty in these rows, and would only slow the optimiser.
    used = np.flatnonzero(np.concatenate([_in_use(lesson) for lesson in lessons]))
    scales = np.repeat([block.scale for block in blocks], widths)[used]

    def unpacked(point: np.ndarray) -> Fit:
        weights = np.zeros(sum(widths), np.float32)
        weights[used] = point[:-1] * scales
        return Fit(np.split(weights, np.cumsum(widths[:-1], dtype=int)), float(point[-1]))

    def loss_and_slope(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights, odds = point[:-1], unpacked(point).odds(lessons)
        loss = np.logaddexp(0, odds).sum() - odds @ outcomes + penalty * (weights @ weights) / 2
        errors = (expit(odds) - outcomes).astype(np.float32)
        pulls = np.concatenate([columns @ errors for columns in transposed])[used] * scales
        return loss / len(rows), np.append(pulls + penalty * weights, errors.sum()) / len(rows)

    start = np.zeros(len(used) + 1)
    best = minimize(loss_and_slope, start, method="L-BFGS-B", jac=True, options=_STOPPING)
    return unpacked(best.x)


def _in_use(block: Block) -> np.ndarray:
    if isinstance(block.columns, np.ndarray):
        return np.ones(block.columns.shape[1], bool)
    return np.bincount(block.columns.indices, minlength=block.columns.shape[1]) > 0
