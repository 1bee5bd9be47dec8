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

NO_TRIANGLE = "Telling who errs takes three people who share items with one another."
MARGIN = 0.05
MAX_ROUNDS = 500
TOLERANCE = 1e-5


def error_rates(panels: Panels[Person, Label]) -> dict[Person, Estimate]:
    """For everyone who shares an item with someone."""
    shared = {panel: times for panel, times in panels.items() if len(panel) > 1}
    items: Counter[Person] = Counter()
    contested: Counter[Person] = Counter()
    for panel, times in shared.items():
        split = len({label for _, label in panel}) > 1
        for person, _ in panel:
            items[person] += times
            contested[person] += times * split
    known = _identifiable(shared)
    rates = {person: undefined(NO_TRIANGLE, n) for person, n in items.items()}
    if not known:
        return rates
    usable = {panel: times for panel, times in shared.items() if panel[0][0] in known}
    for person, (rate, error) in _fit(usable).items():
        n = items[person]
        # As many items of known truth as would tell this much.
        worth = min(max(rate * (1 - rate), 1 / n) / error**2, n)
        low, high = wilson(rate, worth)
        # Near zero that says little, but an error nearly always shows as a disagreement.
        high = min(high, max(wilson(contested[person] / n, n)[1], rate))
        rates[person] = Estimate(rate, n, max(min(low, rate - Z * error), 0.0), high)
    return rates


def standing_out(rates: Mapping[Person, Estimate]) -> set[Person]:
    """Those whose interval clears the others' median interval, and their rate by `MARGIN`."""
    known = {person: rate for person, rate in rates.items() if rate.value is not None}

    def bar(person: Person) -> float:
        others = [rate for other, rate in known.items() if other != person]
        usual = median(rate.value or 0 for rate in others)
        return max(usual + MARGIN, median(rate.high or 0 for rate in others))

    return {person for person, rate in known.items() if (rate.low or 0) > bar(person)}


def _identifiable(panels: Panels[Person, Label]) -> set[Person]:
    """People linked to an odd cycle of pairs. Without one, blame can shift from side to side."""
    partners: defaultdict[Person, set[Person]] = defaultdict(set)
    for people in {frozenset(person for person, _ in panel) for panel in panels}:
        for person in people:
            partners[person] |= people - {person}
    known: set[Person] = set()
    unseen = set(partners)
    while unseen:
        frontier = [(unseen.pop(), False)]
        reached = set(frontier)
        while frontier:
            person, side = frontier.pop()
            new = {(partner, not side) for partner in partners[person]} - reached
            reached |= new
            frontier += new
        known |= {person for person, side in reached if (person, not side) in reached}
        unseen -= {person for person, _ in reached}
    return known


def _fit(panels: Panels[Person, Label]) -> dict[Person, tuple[float, float]]:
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
    errors = np.sqrt(np.diag(np.linalg.inv(information)))
    return {person: (float(rates[i]), float(errors[i])) for person, i in people.items()}
