import random
from collections import Counter

import krippendorff
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, confusion_matrix
from statsmodels.stats import inter_rater
from statsmodels.stats.proportion import proportion_confint

from assessment.methods.agreement.coefficients import (
    NOTHING_SHARED,
    ONE_LABEL,
    cohen_kappa,
    confusion,
    fleiss_kappa,
    krippendorff_alpha,
    raw_agreement,
    summarise,
)
from assessment.methods.agreement.estimate import jackknife_error, proportion


def units(*coders):
    """Each coder is a string with a label for each item, or a dot."""
    return Counter(tuple(x for x in column if x != ".") for column in zip(*coders, strict=True))


def noisy(rng, items, coders, missing=0.0):
    truth = rng.choices("1234", [5, 3, 1, 1], k=items)
    return [
        [
            "." if rng.random() < missing else rng.choice("1234") if rng.random() < 0.3 else label
            for label in truth
        ]
        for _ in range(coders)
    ]


def test_alpha_matches_krippendorffs_own_example():
    found = summarise(units("123321412...", "1233224125.3", ".3332342251.", "12332441251."))
    assert found.alpha.value == pytest.approx(0.743421, abs=1e-6)
    assert (found.items, found.single, found.disagreements) == (11, 1, 3)
    assert (found.fleiss_raters, found.fleiss.items) == (4, 8)


def test_fleiss_matches_the_teaching_table():
    table = [
        [0, 0, 0, 0, 14], [0, 2, 6, 4, 2], [0, 0, 3, 5, 6], [0, 3, 9, 2, 0], [2, 2, 8, 1, 1],
        [7, 7, 0, 0, 0], [3, 2, 6, 3, 0], [2, 5, 3, 2, 2], [6, 5, 2, 1, 0], [0, 2, 2, 3, 7],
    ]  # fmt: skip
    subjects = Counter(tuple(np.repeat(range(5), row)) for row in table)
    assert fleiss_kappa(subjects).value == pytest.approx(0.209931, abs=1e-6)
    assert raw_agreement(subjects).value == pytest.approx(0.378022, abs=1e-6)


def test_cohen_is_not_fleiss():
    pairs = {("y", "y"): 20, ("y", "n"): 5, ("n", "y"): 10, ("n", "n"): 15}
    assert cohen_kappa(pairs).value == pytest.approx(0.4)
    assert fleiss_kappa(pairs).value == pytest.approx(0.393939, abs=1e-6)


@pytest.mark.parametrize("measure", [raw_agreement, krippendorff_alpha, fleiss_kappa, cohen_kappa])
def test_people_who_share_no_item_have_no_agreement(measure):
    for nothing in ({}, units("12..", "..12")):
        assert (measure(nothing).value, measure(nothing).reason) == (None, NOTHING_SHARED)


@pytest.mark.parametrize("measure", [krippendorff_alpha, fleiss_kappa, cohen_kappa])
def test_one_label_leaves_nothing_beyond_chance(measure):
    found = measure(units("111", "111"))
    assert (found.value, found.items, found.reason) == (None, 3, ONE_LABEL)


def test_the_edges_of_the_kappas():
    assert cohen_kappa(units("111", "110")).value == pytest.approx(0)
    assert cohen_kappa(units("1", "0")).value == 0
    assert "different numbers" in fleiss_kappa(units("12", "12", "2.")).reason


@pytest.mark.parametrize("seed", range(20))
def test_the_libraries_agree_on_random_data(seed):
    rng = random.Random(seed)
    items, coders = rng.randint(15, 80), rng.randint(2, 5)
    gappy, full = noisy(rng, items, coders, missing=0.25), noisy(rng, items, coders)
    matrix = [[np.nan if x == "." else int(x) for x in row] for row in gappy]
    assert krippendorff_alpha(units(*gappy)).value == pytest.approx(
        krippendorff.alpha(matrix, level_of_measurement="nominal")
    )
    table, _ = inter_rater.aggregate_raters(np.array(full).T)
    assert fleiss_kappa(units(*full)).value == pytest.approx(inter_rater.fleiss_kappa(table))
    pair = units(*full[:2])
    assert cohen_kappa(pair).value == pytest.approx(cohen_kappa_score(*full[:2]))
    ordered = confusion_matrix(*full[:2], labels=list("1234"))
    either_way = ordered + ordered.T - np.diag(ordered.diagonal())
    assert [[confusion(pair)[a, b] for b in "1234"] for a in "1234"] == either_way.tolist()
    share = proportion(seed, items + 20)
    assert (share.low, share.high) == pytest.approx(
        proportion_confint(seed, items + 20, method="wilson"), abs=1e-6
    )


@pytest.mark.parametrize(
    ("measure", "coders"),
    [(raw_agreement, 3), (krippendorff_alpha, 5), (fleiss_kappa, 3), (cohen_kappa, 2)],
)
def test_intervals_cover_the_truth_about_95_times_in_100(measure, coders):
    rng = random.Random(1)
    truth = measure(units(*noisy(rng, 60_000, coders))).value
    found = [measure(units(*noisy(rng, 60, coders))) for _ in range(800)]
    assert 0.92 <= np.mean([one.low <= truth <= one.high for one in found]) <= 0.995


def test_a_few_agreements_prove_little():
    found = krippendorff_alpha(units("121", "121"))
    assert found.value == found.high == 1
    assert found.low < 0.2


def test_the_jackknife_of_a_mean_is_its_standard_error():
    values = [1, 1, 1, 4, 8]
    without = [((sum(values) - value) / 4, times) for value, times in Counter(values).items()]
    assert jackknife_error(without) == pytest.approx(np.std(values, ddof=1) / 5**0.5)
