"""Agreement between people who search for answers, and what one more of them would find."""

from collections import Counter
from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass
from math import comb

from assessment.methods.agreement.estimate import Estimate, undefined, wilson


@dataclass(frozen=True)
class Overlap:
    both: int
    only_first: int
    only_second: int
    f1: Estimate


def overlap(both: int, only_first: int, only_second: int) -> Overlap:
    """F1 is the same whichever person is taken as the reference."""
    either = both + only_first + only_second
    if not either:
        return Overlap(0, 0, 0, undefined("Neither has a fill to compare."))
    # F1 is 2J / (1 + J), and J, the share that both found, is a plain proportion.
    value, low, high = (2 * j / (1 + j) for j in (both / either, *wilson(both / either, either)))
    return Overlap(both, only_first, only_second, Estimate(value, either, low, high))


def pairwise_f1(first: Set[Hashable], second: Set[Hashable]) -> Overlap:
    return overlap(len(first & second), len(first - second), len(second - first))


@dataclass(frozen=True)
class Saturation:
    """`found[k]` is how many answers k + 1 of the people find, averaged over who they are."""

    people: int
    found: list[float]
    one_more: Estimate


def saturation(finds: Sequence[Set[Hashable]]) -> Saturation:
    """Takes what each person found, all having searched for the same things."""
    people = len(finds)
    found_by = Counter(Counter(answer for find in finds for answer in find).values())
    found = [
        sum(
            answers * (1 - comb(people - finders, chosen) / comb(people, chosen))
            for finders, answers in found_by.items()
        )
        for chosen in range(1, people + 1)
    ]
    return Saturation(people, found, _one_more(found_by, people))


def _one_more(found_by: Counter[int], people: int) -> Estimate:
    """Chao's extrapolation, from the answers that one person found and those that two did."""
    answers = found_by.total()
    if people < 2:
        return undefined("It takes two annotators to tell how much one misses.", answers)
    if not answers:
        return undefined("No answer has been found.")

    def added(once: float) -> float:
        rare = (people - 1) * once
        return once / people * rare / (rare + 2 * found_by[2]) if once else 0.0

    low, high = (added(share * answers) for share in wilson(found_by[1] / answers, answers))
    value = added(found_by[1])
    return Estimate(value, answers, min(low, value), max(high, value))
