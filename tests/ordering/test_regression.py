import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from assessment.methods.ordering import regression
from assessment.methods.ordering.regression import Block, fit, lowest_point


@pytest.mark.parametrize(
    ("taught", "flat_enough", "slack"),
    [(150, regression._FLAT_ENOUGH, 0.02), (150, 1e-6, 0.002), (320, 1e-6, 0.002)],
)
@pytest.mark.parametrize(("seed", "penalty"), [(0, 1), (1, 2.5), (2, 100)])
def test_blocks_give_sklearns_chances_for_the_joined_matrix(
    seed, penalty, taught, flat_enough, slack, monkeypatch
):
    monkeypatch.setattr(regression, "_FLAT_ENOUGH", flat_enough)
    random = np.random.default_rng(seed)
    dense = random.normal(size=(400, 6)).astype(np.float32)
    rare = (random.random((400, 300)) < 0.01).astype(np.float32)
    outcomes = random.random(400) < expit(2 * dense[:, 0] + 3 * rare[:, :50].sum(axis=1) - 1)
    rows = random.permutation(400)[:taught]
    joined = np.hstack([dense * 0.3, rare])
    theirs = LogisticRegression(C=1 / penalty, tol=1e-8).fit(joined[rows], outcomes[rows])

    blocks = [Block(dense, 0.3), Block(sparse.csr_array(rare))]
    ours = fit(blocks, rows, outcomes[rows], penalty)

    assert expit(ours.odds(blocks)) == pytest.approx(theirs.predict_proba(joined)[:, 1], abs=slack)


def test_chances_are_scipys_without_overflow():
    odds = np.array([-1e9, -700, -30, -1, 0, 2, 30, 1e9])
    with np.errstate(over="raise"):
        assert regression.expit(odds) == pytest.approx(expit(odds), rel=1e-12, abs=1e-30)
    assert regression.logit(expit(odds[2:6])) == pytest.approx(odds[2:6])


def test_a_search_that_rounding_defeats_gives_the_best_point_it_saw():
    seen = []

    def coarse(point):
        seen.append((round(((point - 3) ** 4).sum(), 1), point.tolist()))
        return seen[-1][0], 4 * (point - 3) ** 3 + 0.5

    assert lowest_point(coarse, 3).tolist() == min(seen, key=lambda one: one[0])[1]


def test_an_error_in_the_surface_is_not_taken_for_an_answer():
    def exhausted(point):
        raise MemoryError

    with pytest.raises(MemoryError):
        lowest_point(exhausted, 3)
