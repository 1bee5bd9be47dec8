import random
from itertools import combinations
from statistics import fmean

import pytest
from sklearn.metrics import f1_score

from assessment.methods.agreement.fills import pairwise_f1, saturation


def searchers(rng, people, answers):
    ease = [rng.uniform(0.25, 0.8) for _ in range(answers)]
    return [{n for n, p in enumerate(ease) if rng.random() < p} for _ in range(people)]


@pytest.mark.parametrize("seed", range(5))
def test_pairwise_f1_is_sklearns(seed):
    finds = searchers(random.Random(seed), 2, 40)
    found = pairwise_f1(*finds).f1
    assert found.value == pytest.approx(f1_score(*([n in f for n in range(40)] for f in finds)))
    assert found.low < found.value < found.high


def test_no_fills_are_no_agreement():
    assert pairwise_f1(set(), set()).f1.value is None
    assert pairwise_f1({1}, set()).f1.value == 0
    assert saturation([{1}]).one_more.value is None
    assert saturation([set(), set()]).one_more.value is None
    assert saturation([{1}, {1}]).one_more.value == 0


def test_the_curve_averages_over_every_choice_of_annotators():
    finds = searchers(random.Random(0), 5, 60)
    assert saturation(finds).found == pytest.approx(
        [fmean(len(set().union(*some)) for some in combinations(finds, k)) for k in range(1, 6)]
    )


@pytest.mark.parametrize("people", [2, 4])
def test_the_estimate_foretells_what_the_next_annotator_adds(people):
    *finds, newcomer = searchers(random.Random(0), people + 1, 20_000)
    added = len(newcomer - set().union(*finds))
    assert saturation(finds).one_more.value == pytest.approx(added, rel=0.12)
