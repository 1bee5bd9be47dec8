"""How alike two people group the same items."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

from assessment.methods.agreement.estimate import Estimate, Z, jackknife_error, undefined, wilson
from assessment.methods.links import b_cubed

Item = TypeVar("Item", bound=Hashable)
# Within one query and slot: the first person's and the second's class of each item.
Grouping = Mapping[Item, tuple[Hashable, Hashable]]


def class_agreement(groupings: Iterable[Grouping[Item]]) -> Estimate:
    """B-cubed F1. The interval treats groupings, not items, as independent."""
    sums = [_sums(grouping) for grouping in groupings]
    if not sums:
        return undefined("No two items of one slot were put in classes by the same two people.")
    items, precision, recall = map(sum, zip(*sums, strict=True))
    value = _f1(items, precision, recall)
    without = [(_f1(items - n, precision - p, recall - r), 1) for n, p, r in sums if n < items]
    reach = Z * jackknife_error(without)
    low, high = wilson(value, items)
    return Estimate(
        value, int(items), max(min(low, value - reach), 0), min(max(high, value + reach), 1)
    )


def grouped_differently(grouping: Grouping[Item]) -> list[Item]:
    """The items whose classmates are not the same for both."""
    pairs = set(grouping.values())
    firsts, seconds = [first for first, _ in pairs], [second for _, second in pairs]
    split = {pair for pair in pairs if firsts.count(pair[0]) > 1 or seconds.count(pair[1]) > 1}
    return [item for item, pair in grouping.items() if pair in split]


def _sums(grouping: Grouping[Item]) -> tuple[int, float, float]:
    first, second = ({item: pair[side] for item, pair in grouping.items()} for side in (0, 1))
    score, items = b_cubed(first, second), len(grouping)
    return items, (score.precision or 0) * items, (score.recall or 0) * items


def _f1(items: float, precision: float, recall: float) -> float:
    return min(2 * precision * recall / (precision + recall) / items, 1.0)
