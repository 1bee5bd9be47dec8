"""Each person's error rate, estimated from who disagrees with whom, without a known truth.

The model is Dawid and Skene's with one rate for each person. Which wrong label an error takes
depends on the true label alone, and people err independently.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from statistics import median
from typing import TypeVar

from assessment.methods.agreement.estimate import Estimate, Z, undefined, wilson

Person = TypeVar("Person", bound=Hashable)
Label = TypeVar("Label", bound=Hashable)
# How many items got each set of (person, label).
Panels = Mapping[tuple[tuple[Person, Label], ...], int]

ONLY_TWO = "Between two people, either could be the one who errs. It takes a third to tell."
MARGIN = 0.05
MAX_ROUNDS = 500
TOLERANCE = 1e-5


def error_rates(panels: Panels[Person, Label]) -> dict[Person, Estimate]:
    """For everyone who shares an item with someone."""
    shared = {panel: times for panel, times in panels.items() if len(panel) > 1}
    items: Counter[Person] = Counter()
    for panel, times in shared.items():
        for person, _ in panel:
            items[person] += times
    camps = _camps(shared)
    couples = {person for sides in camps if len(sides) == 2 for person in sides}
    rates = {person: undefined(ONLY_TWO, items[person]) for person in couples}
    if len(couples) == len(items):
        return rates
    camps = [sides for sides in camps if len(sides) > 2]
    usable = {panel: times for panel, times in shared.items() if panel[0][0] not in couples}
    fitted, errors = _fit(usable, camps)
    slack: defaultdict[Person, float] = defaultdict(float)
    for sides in camps:
        # Blame can move from one camp to the other until someone's rate is 0. Split it evenly.
        best = {side: min(fitted[p] for p in sides if sides[p] == side) for side in (1, -1)}
        for person, side in sides.items():
            slack[person] = (best[1] + best[-1]) / 2
            fitted[person] = min(fitted[person] + slack[person] - best[side], 1.0)
    usual = median(fitted.values()) + MARGIN
    ceilings = _ceilings(usable, {person for person, rate in fitted.items() if rate <= usual})
    for person, rate in fitted.items():
        n, error = items[person], errors[person]
        # As many items of known truth as would tell this much.
        worth = min(max(rate * (1 - rate), 1 / n) / error**2, n)
        low, high = wilson(rate, worth)
        high = min(high + slack[person], max(ceilings.get(person, 1), rate))
        low = max(min(low, rate - Z * error) - slack[person], 0.0)
        rates[person] = Estimate(rate, n, low, high)
    return rates


def standing_out(rates: Mapping[Person, Estimate]) -> set[Person]:
    """Those whose interval clears the others' median interval, and their rate by `MARGIN`."""
    known = {person: rate for person, rate in rates.items() if rate.value is not None}

    def bar(person: Person) -> float:
        others = [rate for other, rate in known.items() if other != person]
        usual = median(rate.value or 0 for rate in others)
        return max(usual + MARGIN, median(rate.high or 0 for rate in others))

    return {person for person, rate in known.items() if (rate.low or 0) > bar(person)}


def _ceilings(panels: Panels[Person, Label], careful: set[Person]) -> dict[Person, float]:
    """The most that each may disagree with careful people, since an error nearly always shows so.

    Near a rate of 0 this says more than the standard error does.
    """
    items: Counter[Person] = Counter()
    contested: Counter[Person] = Counter()
    for panel, times in panels.items():
        for person, label in panel:
            if theirs := {said for other, said in panel if other != person and other in careful}:
                items[person] += times
                contested[person] += times * (theirs != {label})
    return {person: wilson(contested[person] / n, n)[1] for person, n in items.items()}


def _camps(panels: Panels[Person, Label]) -> list[dict[Person, int]]:
    """Each group that falls into two camps, 1 and -1, who share items only with each other.

    Assessors and their one reviewer are such a group. Its disagreements fix the sum of two
    partners' rates, and so how people compare within a camp, but not which camp errs.
    """
    partners: defaultdict[Person, set[Person]] = defaultdict(set)
    for people in {frozenset(person for person, _ in panel) for panel in panels}:
        for person in people:
            partners[person] |= people - {person}
    camps = []
    unseen = set(partners)
    while unseen:
        frontier = [(unseen.pop(), 1)]
        reached = set(frontier)
        while frontier:
            person, side = frontier.pop()
            new = {(partner, -side) for partner in partners[person]} - reached
            reached |= new
            frontier += new
        sides = dict(reached)
        if len(sides) == len(reached):
            camps.append(sides)
        unseen -= sides.keys()
    return camps


def _fit(
    panels: Panels[Person, Label], camps: list[dict[Person, int]]
) -> tuple[dict[Person, float], dict[Person, float]]:
    """Each person's rate and its standard error, by expectation-maximisation."""
    import numpy as np

    people: dict[Person, int] = {}
    labels: dict[Label, int] = {}
    row, who, said = np.array(
        [
            (number, people.setdefault(person, len(people)), labels.setdefault(label, len(labels)))
            for number, panel in enumerate(panels)
            for person, label in panel
        ]
    ).T
    times = np.array(list(panels.values()), dtype=float)
    kinds = max(len(labels), 2)
    starts = np.flatnonzero(np.diff(row, prepend=-1))
    cell = who * kinds + said
    same = np.eye(kinds)

    truth = np.add.reduceat(same[said], starts)
    truth /= truth.sum(axis=1, keepdims=True)
    rates = np.ones(len(people))
    for _ in range(MAX_ROUNDS):
        weighted = truth * times[:, None]
        # Indexed by true label, person and label given.
        counts = np.array(
            [np.bincount(cell, column[row], len(people) * kinds) for column in weighted.T]
        ).reshape(kinds, len(people), kinds)
        wrong = counts * (1 - same)[:, None, :]
        before = rates
        rates = (wrong.sum(axis=(0, 2)) + 0.01) / (counts.sum(axis=(0, 2)) + 0.02)
        slips = wrong.sum(axis=1) + 0.5 * (1 - same)
        slips /= slips.sum(axis=1, keepdims=True)
        chance = rates[:, None, None] * slips.T + (1 - rates[:, None, None]) * same
        logs = np.add.reduceat(np.log(chance).reshape(-1, kinds)[cell], starts)
        logs += np.log(weighted.sum(axis=0) + 0.5)
        truth = np.exp(logs - logs.max(axis=1, keepdims=True))
        truth /= truth.sum(axis=1, keepdims=True)
        if np.abs(rates - before).max() < TOLERANCE:
            break

    right = truth[row, said]
    scores = np.zeros((len(panels), len(people)))
    scores[row, who] = (1 - right) / rates[who] - right / (1 - rates[who])
    information = scores.T @ (scores * times[:, None]) + np.eye(len(people))
    for sides in camps:
        # The caller allows for the shift between camps, of which the judgments say nothing.
        shift = np.array([sides.get(person, 0) for person in people])
        information += np.outer(shift, shift) * times.sum() ** 2
    errors = np.sqrt(np.diag(np.linalg.inv(information)))
    return (
        dict(zip(people, rates.tolist(), strict=True)),
        dict(zip(people, errors.tolist(), strict=True)),
    )
