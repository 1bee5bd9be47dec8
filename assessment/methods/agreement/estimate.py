"""A figure with the number of items behind it and its 95% interval."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

Z = 1.959964


@dataclass(frozen=True)
class Estimate:
    """When `value` is None, `reason` says why."""

    value: float | None
    items: int
    low: float | None = None
    high: float | None = None
    reason: str = ""


def undefined(reason: str, items: int = 0) -> Estimate:
    return Estimate(None, items, reason=reason)


def wilson(share: float, trials: float) -> tuple[float, float]:
    centre = share + Z * Z / (2 * trials)
    reach = Z * sqrt(share * (1 - share) / trials + (Z / (2 * trials)) ** 2)
    scale = 1 + Z * Z / trials
    low, high = (centre - reach) / scale, (centre + reach) / scale
    return min(max(low, 0.0), share), max(min(high, 1.0), share)


def proportion(part: int, whole: int, reason: str = "There is nothing to count.") -> Estimate:
    if not whole:
        return undefined(reason)
    return Estimate(part / whole, whole, *wilson(part / whole, whole))


def jackknife_error(without_one: Sequence[tuple[float | None, int]]) -> float:
    """The standard error, from a figure's value without each kind of item, and how many are so."""
    known = [(value, times) for value, times in without_one if value is not None]
    items = sum(times for _, times in known)
    if items < 2:
        return 0.0
    mean = sum(value * times for value, times in known) / items
    return sqrt((items - 1) / items * sum(times * (value - mean) ** 2 for value, times in known))
