import numpy as np
import pytest

from annotator.kbp.records import Answer, KeyRow, Query, Response, Run
from annotator.kbp.rules import rules_for
from assessment.methods.estimates.bias import pooling_bias
from assessment.methods.estimates.calibration import Calibration
from assessment.methods.estimates.outlook import estimate
from assessment.methods.ordering.orders import rank
from assessment.methods.ordering.plan import Plan
from assessment.methods.ordering.pool import Pool
from assessment.methods.ordering.replay import replay_steps
from assessment.methods.ordering.sample import judged_sample
from assessment.methods.scoring.scorer import Scorer
from tests.ordering.world import invent

WORLD = invent(queries=20)
POOL, FEATURES, TRUTH = WORLD.opened()
NOTHING = TRUTH.judged[:0]
SCORER = Scorer(WORLD.rules, WORLD.queries, WORLD.key)
OFFICIAL = {run.name: SCORER.score(run.responses) for run in WORLD.runs}


def test_the_sample_weighted_by_its_probabilities_adds_up_to_the_pool():
    totals = []
    for seed in range(40):
        order = rank(FEATURES, NOTHING, Plan("alphabetical", 0.3, seed))
        sample = judged_sample(FEATURES, TRUTH.judged[order[:300]], seed)
        assert 80 < len(sample.items) < 120
        totals.append(TRUTH.judged.right[sample.items] @ (1 / sample.probabilities[sample.items]))
    assert np.mean(totals) == pytest.approx(TRUTH.judged.right.sum(), rel=0.07)


def test_a_fully_judged_pool_gives_the_official_scores_with_no_doubt():
    result = estimate(FEATURES, TRUTH.judged, 0, NOTHING.items)
    assert (result.share_found.low, result.open_ranks, result.next_yield.high) == (1, 0, 0)
    for run in result.runs:
        for name in ("precision", "recall", "f1"):
            figure, official = getattr(run, name), getattr(OFFICIAL[run.run], name)
            assert (figure.low, figure.value, figure.high) == pytest.approx((official,) * 3)


@pytest.mark.parametrize("order", ["model", "ranking", "vote"])
def test_intervals_from_a_part_of_the_pool_hold_the_official_scores(order):
    covered = []
    for seed in range(3):
        steps = replay_steps(FEATURES, TRUTH.judged, Plan(order, 0.3, seed))
        judged = next(step for step in steps if len(step) >= 200)[:200]
        result = estimate(FEATURES, judged, seed, NOTHING.items)
        covered += [run.f1.low <= OFFICIAL[run.run].f1 <= run.f1.high for run in result.runs]
        assert result.classes.low <= TRUTH.classes <= result.classes.high
        assert result.runs[0].run == "t0_1"
        assert max(run.f1.high - run.f1.low for run in result.runs) < 0.35
    assert np.mean(covered) >= 0.8


def test_no_right_response_leaves_recall_undefined():
    world = invent(queries=2, skills=(0,))
    _, features, truth = world.opened()
    result = estimate(features, truth.judged, 0, NOTHING.items)
    assert (result.share_found, result.runs[0].recall, result.runs[0].f1.value) == (None, None, 0)


def test_a_team_left_out_loses_what_only_it_gave():
    pim, odo = (Answer("Q", "per:children", name, "D") for name in ("Pim", "Odo"))
    runs = [
        Run("a_1", "a", [Response(pim, None, 1), Response(odo, None, 2)]),
        Run("a_2", "a", [Response(odo, None, 1)]),
        Run("b_1", "b", [Response(pim, None, 1)]),
    ]
    pool = Pool(rules_for(2010), [Query("Q", "Ilsa", "PER", "D")], runs)
    first, second = pooling_bias(pool, [KeyRow(pim, "C", 1), KeyRow(odo, "C", 2)])
    assert (first.run, first.unique_classes, first.f1) == ("a_1", 1, 1)
    assert first.f1_left_out == pytest.approx(2 / 3)
    assert (second.unique_items, second.f1_left_out) == (0, second.f1)


def test_repeats_of_a_right_filler_seem_likely_though_the_order_passed_them_over():
    judged = next(step for step in replay_steps(FEATURES, TRUTH.judged, Plan()) if len(step) > 50)
    chances = Calibration(FEATURES, judged, judged_sample(FEATURES, judged, 0)).likeliest()
    waiting = judged.unjudged(POOL)
    repeats = waiting[np.isin(POOL.filler[waiting], POOL.filler[judged.items[judged.right]])]
    assert chances[repeats].min() > 0.5
