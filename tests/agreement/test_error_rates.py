import random
from collections import Counter

import pytest

from assessment.methods.agreement.errors import NO_TRIANGLE, error_rates, standing_out

RATES = {"a": 0.03, "b": 0.05, "c": 0.08, "d": 0.05, "careless": 0.3}


def simulate(rates, items, at_once, seed=0, wrong=lambda rng, others: rng.choice(others)):
    rng = random.Random(seed)

    def say(person, truth):
        errs = rng.random() < rates[person]
        return person, wrong(rng, [v for v in "WCXR" if v != truth]) if errs else truth

    return Counter(
        tuple(say(person, truth) for person in sorted(rng.sample(list(rates), at_once)))
        for truth in rng.choices("CXRW", [30, 6, 4, 60], k=items)
    )


@pytest.mark.parametrize("at_once", [2, 3, 5])
@pytest.mark.parametrize("wrong", [lambda rng, others: rng.choice(others), lambda _, o: o[0]])
def test_known_rates_come_back(at_once, wrong):
    found = error_rates(simulate(RATES, 8000, at_once, wrong=wrong))
    assert {person: rate.value for person, rate in found.items()} == pytest.approx(RATES, abs=0.02)
    assert standing_out(found) == {"careless"}


def test_intervals_cover_the_rates_and_accuse_nobody_of_an_even_team():
    even = dict.fromkeys("abcd", 0.08)
    trials = [error_rates(simulate(even, 300, 2, seed)) for seed in range(40)]
    covered = [rate.low <= 0.08 <= rate.high for found in trials for rate in found.values()]
    assert sum(covered) / len(covered) >= 0.92
    assert not any(map(standing_out, trials))


def test_two_sides_cannot_tell_who_errs():
    star = {(("a", "C"), (other, "W")): 5 for other in "bc"}
    triangle = {(("x", "C"), ("y", "C"), ("z", "C")): 50}
    found = error_rates(star | triangle | {(("alone", "C"),): 3})
    assert [found[person].reason for person in "abc"] == [NO_TRIANGLE] * 3
    assert found["x"].value < 0.001 < found["x"].high < 0.08
    assert "alone" not in found
