import numpy as np
import pytest
from scipy import stats

from assessment.methods.scoring.intervals import bootstrap, compare
from assessment.methods.scoring.significance import wilcoxon
from assessment.methods.scoring.tally import Result, Tally


def tally(hits, wrong=0, reference=1):
    return Tally.of([Result.CORRECT] * hits + [Result.WRONG] * wrong, reference, [Result.CORRECT])


@pytest.mark.parametrize(
    ("differences", "statistic", "p"),
    [
        ([6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75], 24, 1352 / 32768),
        ([15, -7, 5, 20, 0, -9, 17, -12, 5, -10], 18, 0.6328125),
    ],
)
def test_wilcoxon_gives_the_reference_values(differences, statistic, p):
    test = wilcoxon(differences)
    assert (test.statistic, test.p) == (statistic, pytest.approx(p))


@pytest.mark.parametrize(("size", "method"), [(90, "exact"), (900, "asymptotic")])
def test_wilcoxon_agrees_with_scipy(size, method):
    differences = np.random.default_rng(1).normal(0.1, 1, size)
    if method == "asymptotic":
        differences = differences.round(1)
    expected = stats.wilcoxon(differences, method=method).pvalue
    assert wilcoxon(differences).p == pytest.approx(expected)


@pytest.mark.parametrize("differences", [[], [0, 0, 0]])
def test_wilcoxon_is_undefined_with_no_difference(differences):
    test = wilcoxon(differences)
    assert test.p is None
    assert test.reason


def test_the_interval_of_a_coin_toss_is_the_binomial_one():
    by_query = {f"Q{n}": tally(n % 2, 1 - n % 2) for n in range(100)}
    (intervals,) = bootstrap([by_query], list(by_query))
    assert intervals.f1 == pytest.approx((0.40, 0.60), abs=0.011)


def test_one_query_gives_no_interval():
    assert bootstrap([{"Q1": tally(1)}], ["Q1"])[0].f1 is None


def test_runs_are_compared_on_the_queries_that_have_answers():
    first = {"Q1": tally(1), "Q2": tally(0), "Q3": tally(1), "Q4": tally(0, 1, reference=0)}
    second = {"Q1": tally(0), "Q2": tally(1, 1), "Q3": tally(1, 2)}
    assert compare(first, second)[:2] == (2, 1)
