import numpy as np
import pytest

from annotator.kbp.records import Answer, KeyRow, Query, Response, Run
from annotator.kbp.rules import YEARS, rules_for
from assessment.methods.ordering import fixed
from assessment.methods.ordering.combining import combined_run
from assessment.methods.ordering.curves import curves
from assessment.methods.ordering.doubts import doubts
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.model import chance_right
from assessment.methods.ordering.orders import rank
from assessment.methods.ordering.passages import passage_of
from assessment.methods.ordering.plan import ORDERS, Plan
from assessment.methods.ordering.pool import Judged, Pool
from assessment.methods.ordering.replay import judgments_to, replay, switches
from assessment.methods.scoring.scorer import Scorer
from tests.ordering.world import invent

WORLD = invent()
POOL, FEATURES, TRUTH = WORLD.opened()
NOTHING = TRUTH.judged[:0]


def cost(plan, features=FEATURES, truth=TRUTH):
    return judgments_to(features.pool, replay(features, truth, plan), truth.classes)["90"]


def small_pool(slot="per:children", **runs):
    """Each keyword is a run, with its fillers; each response cites its own document."""
    made = [
        Run(name, name[0], [Response(Answer("Q", slot, text, name), None, 1) for text in fillers])
        for name, fillers in runs.items()
    ]
    return Pool(rules_for(2010), [Query("Q", "Ilsa", "PER", "D")], made)


def fillers_in_order(pool, order, rows=()):
    ranked = rank(Features(pool), Judged.of(pool, rows), Plan(order))
    return [pool.answers[item].filler for item in ranked]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("share", [0, 0.3])
def test_an_order_holds_each_unjudged_item_once(order, share):
    judged = TRUTH.judged[::3]
    ranked = rank(FEATURES, judged, Plan(order, share))
    assert sorted([*ranked, *judged.items]) == list(range(POOL.size))


@pytest.mark.parametrize("order", ORDERS)
def test_a_pool_of_one_item_can_be_ordered(order):
    assert fillers_in_order(small_pool(a1=["?"], b1=[]), order) == ["?"]


def test_votes_count_teams_not_runs_and_ignore_case():
    pool = small_pool(a1=["Odo"], a2=["Odo"], a3=["Odo"], b1=["Pim"], c1=["PIM"])
    assert fillers_in_order(pool, "vote") == ["Pim", "PIM", "Odo", "Odo", "Odo"]


def test_alphabetical_goes_by_site_whatever_the_order_of_the_files():
    assert fillers_in_order(small_pool(b1=["Abe"], a1=["Zed"]), "alphabetical") == ["Zed", "Abe"]


def test_the_filler_order_keeps_equal_fillers_together():
    pool = small_pool(a1=["Pim", "Odo"], b1=["the pim", "Odo"])
    assert fillers_in_order(pool, "filler") == ["Odo", "Odo", "Pim", "the pim"]


def test_the_model_puts_a_found_filler_behind_a_new_one():
    pool = small_pool(a1=["Pim"], b1=["Pim"], c1=["Pim", "Odo"])
    assert fillers_in_order(pool, "model")[0] == "Pim"
    assert fillers_in_order(pool, "model", [KeyRow(pool.answers[0], "C", 1)])[0] == "Odo"


def test_a_single_valued_slot_is_one_class():
    pool = small_pool("per:age", a1=["52"], b1=["53"])
    judged = Judged.of(pool, [KeyRow(answer, "C", n) for n, answer in enumerate(pool.answers, 1)])
    assert judged.finds(pool).tolist() == [True, False]


@pytest.mark.parametrize("year", YEARS)
def test_the_model_beats_the_vote_in_every_format(year):
    _, features, truth = invent(year=year, skills=(0.7, 0.4, 0.2)).opened()
    assert cost(Plan("model"), features, truth) < 0.8 * cost(Plan("vote"), features, truth)


def test_the_model_cannot_see_verdicts_that_are_still_to_come():
    honest = replay(FEATURES, TRUTH, Plan())
    altered = TRUTH.judged.verdicts.copy()
    altered[np.setdiff1d(TRUTH.judged.items, honest.items[:75])] = "W"
    other = TRUTH._replace(judged=Judged(TRUTH.judged.items, altered, TRUTH.judged.classes))
    assert replay(FEATURES, other, Plan()).items[:100].tolist() == honest.items[:100].tolist()


def test_the_model_serves_stretches_on_one_query():
    assert switches(POOL, rank(FEATURES, NOTHING, Plan())[:90]) < 20


def test_a_fixed_model_carries_to_another_format():
    _, features, truth = invent(seed=1, year=2010).opened()
    order = rank(FEATURES, NOTHING, Plan("fixed", weights=fixed.train(features, truth.judged)))
    assert TRUTH.judged.right[order[:100]].mean() > 0.9 > 2 * TRUTH.judged.right.mean()


def test_the_text_tells_apart_responses_that_are_alike_without_it():
    world = invent(skills=(0.5,), queries=30)
    queries = {query.id: query for query in world.queries}
    passages = {
        row.answer: passage_of(
            row.answer, queries[row.answer.query], world.documents[row.answer.docid]
        )
        for row in world.key
    }

    def accuracy(**options):
        _, features, truth = world.opened(**options)
        half = len(truth.judged) // 2
        guesses = chance_right(features, truth.judged[:half]) > 0.5
        return (guesses == truth.judged.right)[half:].mean()

    assert accuracy(passages=passages.items()) > 0.95 > 0.8 > accuracy()


def test_planted_errors_are_among_the_most_doubted():
    verdicts = TRUTH.judged.verdicts.copy()
    planted = np.arange(0, POOL.size, 25)
    verdicts[planted] = np.where(verdicts[planted] == "C", "W", "C")
    items, _ = doubts(FEATURES, Judged(TRUTH.judged.items, verdicts, TRUTH.judged.classes))
    assert np.isin(planted, items[: POOL.size // 20]).mean() > 0.5


@pytest.mark.parametrize("method", ["model", "vote"])
def test_a_combined_run_beats_every_single_one(method):
    world = invent(skills=(0.6, 0.6, 0.5, 0.5, 0.4))
    _, features, truth = world.opened()
    scorer = Scorer(world.rules, world.queries, world.key)
    combined = combined_run(features, truth.judged, method)
    tally = scorer.score(combined.responses)
    assert tally.f1 > max(scorer.score(run.responses).f1 for run in world.runs)
    assert tally.responses == len(combined.responses)


def test_a_query_has_no_say_in_its_own_combined_responses():
    def of_first_query(judged):
        responses = combined_run(FEATURES, judged, "model").responses
        return [response[:2] for response in responses if response.answer.query == "SF_1"]

    own = np.array([answer.query == "SF_1" for answer in POOL.answers])
    assert of_first_query(TRUTH.judged) == of_first_query(TRUTH.judged[~own]) != []


def test_manual_runs_add_their_two_curves_and_stay_out_of_the_others():
    pool, _, truth = WORLD.opened(manual={"t0_1"})
    drawn = {curve.name: curve.points[-1] for curve in curves(pool, WORLD.key, {})}
    manual = len(WORLD.runs[0].responses)
    assert len(drawn) == 8
    assert drawn.pop("Annotators")[0] == manual
    assert drawn.pop("Annotators, then best run") == (pool.size, truth.classes)
    ((judgments, classes),) = set(drawn.values())
    assert judgments == pool.size - manual
    assert classes < truth.classes
