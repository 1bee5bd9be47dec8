"""Agreement on nominal labels.

Each measure takes a count of units, a unit being the labels that one item got:
`Counter([("C", "C"), ("C", "W"), ("W", "W", "X")])`. A pool has few distinct units, however large.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple, TypeVar

from assessment.methods.agreement.estimate import Estimate, Z, jackknife_error, undefined, wilson

Label = TypeVar("Label", bound=Hashable)
Units = Mapping[tuple[Label, ...], int]

NOTHING_SHARED = "No item was judged by two people."
ONE_LABEL = "Every judgment is the same, so chance alone explains the agreement."


class Disagreement(NamedTuple):
    """A coefficient is 1 - observed / expected."""

    observed: float
    expected: float

    @property
    def coefficient(self) -> float | None:
        return 1 - self.observed / self.expected if self.expected else None


class Totals(NamedTuple):
    items: int
    labels: int
    squares: int  # of how often each label was given
    by_item: float  # each item's share of pairs that differ
    by_label: float  # the same, weighted by the item's number of labels


@dataclass(frozen=True)
class Agreement:
    """`fleiss` covers the items that have the commonest number of judgments, `fleiss_raters`."""

    items: int
    single: int  # left out, having one judgment
    disagreements: int
    raw: Estimate
    alpha: Estimate
    fleiss: Estimate
    fleiss_raters: int


def summarise(units: Units[Label]) -> Agreement:
    shared = _shared(units)
    sizes: Counter[int] = Counter()
    for unit, times in shared.items():
        sizes[len(unit)] += times
    raters = max(sizes, key=lambda size: (sizes[size], size), default=0)
    return Agreement(
        items=sizes.total(),
        single=sum(times for unit, times in units.items() if len(unit) == 1),
        disagreements=sum(times for unit, times in shared.items() if len(set(unit)) > 1),
        raw=raw_agreement(shared),
        alpha=krippendorff_alpha(shared),
        fleiss=fleiss_kappa({unit: n for unit, n in shared.items() if len(unit) == raters}),
        fleiss_raters=raters,
    )


def raw_agreement(units: Units[Label]) -> Estimate:
    """The share of an item's pairs of judgments that agree, averaged over items."""
    return _measure(units, lambda all_: Disagreement(all_.by_item / all_.items, 1), floor=0)


def krippendorff_alpha(units: Units[Label]) -> Estimate:
    return _measure(
        units,
        lambda all_: Disagreement(
            all_.by_label / all_.labels,
            (all_.labels**2 - all_.squares) / (all_.labels * (all_.labels - 1)),
        ),
    )


def fleiss_kappa(units: Units[Label]) -> Estimate:
    shared = _shared(units)
    if len({len(unit) for unit in shared}) > 1:
        reason = "Items have different numbers of judgments, which alpha allows for."
        return undefined(reason, sum(shared.values()))
    return _measure(
        shared,
        lambda all_: Disagreement(all_.by_item / all_.items, 1 - all_.squares / all_.labels**2),
    )


def cohen_kappa(pairs: Units[Label]) -> Estimate:
    """Each unit is the first person's label and then the second's."""
    pairs = _shared(pairs)
    firsts: Counter[Label] = Counter()
    seconds: Counter[Label] = Counter()
    for (first, second), times in pairs.items():
        firsts[first] += times
        seconds[second] += times
    items = firsts.total()
    if not items:
        return undefined(NOTHING_SHARED)
    differing = sum(times for (first, second), times in pairs.items() if first != second)
    matches = sum(times * seconds[label] for label, times in firsts.items())

    def without(first: Label, second: Label) -> float | None:
        left = matches - seconds[first] - firsts[second] + (first == second)
        observed = (differing - (first != second)) / (items - 1)
        return Disagreement(observed, 1 - left / (items - 1) ** 2).coefficient

    replicates = [(without(*pair), times) for pair, times in pairs.items() if items > 1]
    whole = Disagreement(differing / items, 1 - matches / items**2)
    return _estimate(whole, items, items, jackknife_error(replicates), floor=-1)


def confusion(units: Units[Label]) -> Counter[tuple[Label, Label]]:
    """How many pairs of judgments gave each two labels. It is symmetric: nobody comes first."""
    cells: Counter[tuple[Label, Label]] = Counter()
    for unit, times in units.items():
        for (first, one), (second, other) in permutations(enumerate(unit), 2):
            if one != other or first < second:
                cells[one, other] += times
    return cells


def _shared(units: Units[Label]) -> dict[tuple[Label, ...], int]:
    return {unit: times for unit, times in units.items() if len(unit) > 1 and times}


def _measure(
    units: Units[Label], formula: Callable[[Totals], Disagreement], floor: float = -1
) -> Estimate:
    shared = _shared(units)
    if not shared:
        return undefined(NOTHING_SHARED)
    tallies = {unit: Counter(unit) for unit in shared}
    differing = {
        unit: (len(unit) ** 2 - sum(n * n for n in tally.values())) / (len(unit) * (len(unit) - 1))
        for unit, tally in tallies.items()
    }
    given: Counter[Label] = Counter()
    for unit, times in shared.items():
        for label in unit:
            given[label] += times
    totals = Totals(
        items=sum(shared.values()),
        labels=given.total(),
        squares=sum(n * n for n in given.values()),
        by_item=sum(differing[unit] * times for unit, times in shared.items()),
        by_label=sum(differing[unit] * len(unit) * times for unit, times in shared.items()),
    )

    def without(unit: tuple[Label, ...]) -> Totals:
        return Totals(
            totals.items - 1,
            totals.labels - len(unit),
            totals.squares - sum(n * (2 * given[label] - n) for label, n in tallies[unit].items()),
            totals.by_item - differing[unit],
            totals.by_label - differing[unit] * len(unit),
        )

    replicates = [
        (formula(without(unit)).coefficient, times)
        for unit, times in shared.items()
        if totals.items > 1
    ]
    comparisons = totals.labels - totals.items
    return _estimate(formula(totals), totals.items, comparisons, jackknife_error(replicates), floor)


def _estimate(
    whole: Disagreement, items: int, comparisons: int, error: float, floor: float
) -> Estimate:
    """The jackknife's interval, but no narrower than Wilson's on the observed disagreement.

    Alone, the jackknife would call three items without a disagreement a certain 1.
    """
    value = whole.coefficient
    if value is None:
        return undefined(ONE_LABEL, items)
    if items == 1:
        return Estimate(value, items, floor, 1.0)
    least, most = wilson(min(whole.observed, 1), comparisons)
    low = min(value - Z * error, 1 - most / whole.expected)
    high = max(value + Z * error, 1 - least / whole.expected)
    return Estimate(value, items, max(low, floor), min(high, 1.0))
