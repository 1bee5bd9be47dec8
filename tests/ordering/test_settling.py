import numpy as np
import pytest
from scipy import sparse

from assessment.methods.ordering import settling
from assessment.methods.ordering.orders import rank
from assessment.methods.ordering.plan import Plan
from tests.ordering.world import invent


@pytest.mark.parametrize("seed", range(3))
def test_spreads_are_those_of_the_dense_rows(seed):
    random = np.random.default_rng(seed)
    near = random.random((30, 6)) * (random.random((30, 6)) < 0.3)
    by_team, team = random.random((3, 6)), random.integers(3, size=30)
    # A seventh run, which nothing moves, gives a lone run something to differ from.
    rows = np.column_stack([near + by_team[team], np.zeros(30)])
    spreads = settling._spreads(sparse.coo_array(near), by_team, team)
    assert spreads == pytest.approx(7 * rows.var(axis=1))


def test_a_team_with_one_run_is_not_crowded_out_by_one_with_five():
    world = invent(queries=60, skills=(0.5, 0.5))
    world.runs.extend(world.runs[0]._replace(name=f"t0_{number}") for number in range(2, 6))
    _, features, truth = world.opened()
    first = rank(features, truth.judged[:0], Plan("ranking"))[:100]
    assert np.bincount(features.traits.team[first], minlength=2).min() >= 25
