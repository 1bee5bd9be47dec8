"""Logistic regression, which is the maximum-entropy model of two outcomes.

scikit-learn takes one matrix. Ours are part dense and part sparse, and joining them costs more time
and memory than the fit. NLopt has the same optimiser as SciPy, whose `optimize` and `special` would
add 26 MB to the worker.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import nlopt
import numpy as np
from scipy import sparse

_FLAT_ENOUGH = 1e-3
_MOST_EVALUATIONS = 250
_STEPS_REMEMBERED = 10


def expit(odds: np.ndarray) -> np.ndarray:
    """Chances from log odds."""
    return 1 / (1 + np.exp(-np.maximum(odds, -80)))


def logit(chances: np.ndarray | float) -> np.ndarray:
    return np.log(chances / (1 - chances))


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
    # Most sparse columns are empty in these rows, and would only slow the optimiser.
    used = np.flatnonzero(np.concatenate([_in_use(block, rows) for block in blocks]))
    height = blocks[0].columns.shape[0]
    # A few rows are quicker to read from a copy. A copy of most would double the memory.
    if len(rows) <= height / 2:
        blocks, height = [Block(columns[rows], scale) for columns, scale in blocks], len(rows)
        rows = np.arange(height)
    transposed = [block.columns.T for block in blocks]
    widths = [columns.shape[1] for columns, _ in blocks]
    scales = np.repeat([block.scale for block in blocks], widths)[used]

    def unpacked(point: np.ndarray) -> Fit:
        weights = np.zeros(sum(widths), np.float32)
        weights[used] = point[:-1] * scales
        return Fit(np.split(weights, np.cumsum(widths[:-1], dtype=int)), float(point[-1]))

    def loss_and_slope(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights, odds = point[:-1], unpacked(point).odds(blocks)[rows]
        loss = np.logaddexp(0, odds).sum() - odds @ outcomes + penalty * (weights @ weights) / 2
        errors = np.bincount(rows, expit(odds) - outcomes, height).astype(np.float32)
        pulls = np.concatenate([columns @ errors for columns in transposed])[used] * scales
        return loss / len(rows), np.append(pulls + penalty * weights, errors.sum()) / len(rows)

    return unpacked(lowest_point(loss_and_slope, len(used) + 1))


def lowest_point(
    surface: Callable[[np.ndarray], tuple[float, np.ndarray]], size: int
) -> np.ndarray:
    """By L-BFGS from the origin. `surface` gives a point's height and slope."""
    lowest, best = np.inf, np.zeros(size)

    def visit(point: np.ndarray, slope: np.ndarray) -> float:
        nonlocal lowest
        height, slope[:] = surface(point)
        if height < lowest:
            lowest, best[:] = height, point
        return float(height)

    search = nlopt.opt(nlopt.LD_LBFGS, size)
    search.set_min_objective(visit)
    search.set_vector_storage(_STEPS_REMEMBERED)
    search.set_param("tolg", _FLAT_ENOUGH)
    search.set_maxeval(_MOST_EVALUATIONS)
    # Near the bottom, rounding can defeat the line search. The best point so far then serves.
    with suppress(nlopt.RoundoffLimited, nlopt.runtime_error):
        search.optimize(np.zeros(size))
    return best


def _in_use(block: Block, rows: np.ndarray) -> np.ndarray:
    if isinstance(block.columns, np.ndarray):
        return np.ones(block.columns.shape[1], bool)
    used = np.zeros(block.columns.shape[1], bool)
    used[block.columns[rows].indices] = True
    return used
