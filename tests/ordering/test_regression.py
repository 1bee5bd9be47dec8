import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from assessment.methods.ordering.regression import Block, fit


@pytest.mark.parametrize(("seed", "penalty"), [(0, 1), (1, 2.5), (2, 100)])
def test_blocks_give_sklearns_chances_for_the_joined_matrix(seed, penalty):
    random = np.random.default_rng(seed)
    dense = random.normal(size=(400, 6)).astype(np.float32)
    rare = (random.random((400, 300)) < 0.01).astype(np.float32)
    outcomes = random.random(400) < expit(2 * dense[:, 0] + 3 * rare[:, :50].sum(axis=1) - 1)
    rows = random.permutation(400)[:150]
    joined = np.hstack([dense * 0.3, rare])
    theirs = LogisticRegression(C=1 / penalty, tol=1e-8).fit(joined[rows], outcomes[rows])

    blocks = [Block(dense, 0.3), Block(sparse.csr_array(rare))]
    ours = fit(blocks, rows, outcomes[rows], penalty)

    assert expit(ours.odds(blocks)) == pytest.approx(theirs.predict_proba(joined)[:, 1], abs=0.02)
