import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assessment.methods.agreement.errors import ONLY_TWO, error_rates, standing_out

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


@pytest.mark.parametrize("reviewer", ["a", "c", "careless"])
def test_with_one_reviewer_for_all_the_intervals_allow_for_the_reviewers_errors(reviewer):
    panels = Counter()
    for seed, other in enumerate(sorted(RATES.keys() - {reviewer})):
        panels += simulate({name: RATES[name] for name in (reviewer, other)}, 1500, 2, seed)
    found = error_rates(panels)
    assert all(rate.low <= RATES[person] <= rate.high for person, rate in found.items())
    assert standing_out(found) == {"careless"} - {reviewer}


def test_two_people_cannot_tell_who_errs():
    couple = {(("a", "C"), ("b", "W")): 5}
    triangle = {(("x", "C"), ("y", "C"), ("z", "C")): 50}
    found = error_rates(couple | triangle | {(("alone", "C"),): 3})
    assert [found[person].reason for person in "ab"] == [ONLY_TWO] * 2
    assert found["x"].value < 0.001 < found["x"].high < 0.08
    assert "alone" not in found


@given(st.lists(st.dictionaries(st.sampled_from("abcde"), st.sampled_from("CXW"), max_size=3)))
def test_any_judgments_give_rates_within_their_intervals(items):
    found = error_rates(Counter(tuple(sorted(votes.items())) for votes in items))
    assert all(r.value is None or 0 <= r.low <= r.value <= r.high <= 1 for r in found.values())
    assert standing_out(found) <= found.keys()
