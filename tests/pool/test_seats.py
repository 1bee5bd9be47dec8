"""Seats, where imports, budgets, samples, gold and sending back meet."""

import pytest
from django.utils import timezone

from annotator.kbp.records import KeyRow
from assessment.agreement.overlap import set_overlap
from assessment.judging.outdated import send_back
from assessment.judging.queue import lease_items, skip_item
from assessment.ordering.actions import cut_off, set_budget
from assessment.ordering.status import order_status
from assessment.overview.alerts import alerts_of
from assessment.pool.key import key_rows
from assessment.pool.locking import pool_revision
from assessment.qualification.actions import hand_in_test, set_gold, set_test, start_test
from assessment.qualification.listings import result_of
from assessment.review.decisions import decide
from assessment.review.samples import draw_sample, sample_rows, stop_sample
from assessment.runs.keys import add_key_rows
from tests.agreement.panels import numbered_items
from tests.campaigns import join, run_jobs
from tests.judging.test_sending_back import SLOT, change_guideline
from tests.pools import item_of, judge, judge_queue

CHILDREN = {"Odo Varnhagen", "Pim", "Pim Varnhagen"}


def load(coordinator, member, digests, verdict="W", number=0):
    rows = [KeyRow(item_of(digest).answer, verdict, number) for digest in digests]
    return add_key_rows(rows, member.user, actor=coordinator)


def fillers(items):
    return {item.filler for item in items}


def test_a_row_that_was_not_assessed_is_no_vote(pool, coordinator, assessor, other):
    load(coordinator, assessor, [pool["Pim"], pool["52"]], "I")
    load(coordinator, other, [pool["Pim"]], "C", 1)
    verdicts = {row.answer.filler: row.verdict for row in key_rows(coordinator.campaign)}
    assert verdicts == {"52": "I", "Pim": "C"}


def test_an_import_revises_a_second_opinion_and_adds_no_vote(pool, coordinator, assessor, other):
    judge(assessor, pool["Pim"], "C")
    judge(other, pool["Pim"], "W")
    assert load(coordinator, other, [pool["Pim"]]).added == 0
    assert item_of(pool["Pim"]).verdict == "D"
    assert load(coordinator, other, [pool["Pim"]], "C", 1).revised == 1
    assert item_of(pool["Pim"]).verdict == "C"


def test_an_import_takes_its_items_off_the_desks(pool, coordinator, assessor, other):
    lease_items(8, actor=assessor)
    load(coordinator, other, pool.values())
    set_overlap(1, 3, actor=coordinator)
    assert len(lease_items(8, actor=assessor).items) == 8
    load(coordinator, assessor, pool.values())
    assert judge_queue(assessor) == []


def test_a_class_chosen_on_gold_does_not_stand_in_for_an_imported_one(pool, coordinator, assessor):
    load(coordinator, coordinator, [pool["Pim"]], "C")
    set_gold(0.5, 1, actor=coordinator)
    judge_queue(assessor)
    load(coordinator, assessor, [pool["Pim"]], "C", 9)
    assert item_of(pool["Pim"]).answer_class


def test_a_spent_budget_serves_the_second_opinions_and_no_more(pool, coordinator, assessor, other):
    set_overlap(1, actor=coordinator)
    lease_items(8, actor=assessor)
    lease_items(8, actor=other)
    judged = judge_queue(other, limit=3)
    cut_off(actor=coordinator)
    assert judge_queue(other) == []
    assert judge_queue(assessor) == judged


def test_a_key_is_not_partial_for_want_of_second_opinions(pool, coordinator, assessor, other):
    set_overlap(1, actor=coordinator)
    lease_items(8, actor=assessor)
    judge_queue(other)
    set_budget(8, actor=coordinator)
    status = order_status(coordinator.campaign)
    assert (status.waiting, status.partial) == (0, False)


def test_owed_second_opinions_do_not_stop_the_model_from_ranking(
    coordinator, campaign, assessor, monkeypatch
):
    monkeypatch.setattr("assessment.ordering.ranking.SHORTEST_FRONT", 10)
    monkeypatch.setattr("assessment.ordering.ranking.judgments_between_ranks", lambda judged: 2)
    numbered_items(campaign, 60)
    set_overlap(1, actor=coordinator)
    run_jobs()
    judge_queue(assessor, lambda item: "W", limit=20)
    seats = campaign.seats.filter(done=False).order_by("rank")
    unjudged = seats.filter(item__verdict="")
    before = unjudged.first().rank
    run_jobs()
    assert unjudged.first().rank < before
    assert list(seats.values_list("item__verdict", flat=True)[:21]) == ["W"] * 20 + [""]


def test_items_of_the_test_can_be_judged_once_sent_back(pool, coordinator, assessor):
    load(coordinator, coordinator, pool.values())
    set_test(8, actor=coordinator)
    start_test(actor=assessor)
    judge_queue(assessor, lambda item: "W")
    hand_in_test(actor=assessor)
    change_guideline(coordinator)
    send_back(SLOT, actor=coordinator)
    assert fillers(judge_queue(assessor)) == CHILDREN
    assert item_of(pool["Pim"]).verdict == "C"
    assert (result_of(assessor).right, result_of(assessor).answered) == (8, 8)


def test_gold_items_can_be_judged_once_sent_back(pool, coordinator, assessor):
    load(coordinator, coordinator, [pool[name] for name in CHILDREN])
    set_gold(0.5, 3, actor=coordinator)
    assert len(judge_queue(assessor)) == 8
    change_guideline(coordinator)
    send_back(SLOT, actor=coordinator)
    assert fillers(judge_queue(assessor)) == CHILDREN
    assert item_of(pool["Pim"]).answer_class


def test_gold_takes_nobody_from_a_second_opinion(pool, coordinator, assessor, other):
    judge_queue(assessor, limit=4)
    set_gold(0.5, 4, actor=coordinator)
    set_overlap(1, actor=coordinator)
    judge_queue(other)
    judge_queue(assessor)
    assert not coordinator.campaign.seats.filter(done=False).exists()


def test_a_review_is_not_held_to_a_verdict_that_was_sent_back(pool, coordinator, assessor, other):
    judge_queue(assessor)
    draw_sample(1, actor=coordinator)
    change_guideline(coordinator)
    send_back(SLOT, actor=coordinator)
    judge_queue(other, lambda item: "X" if item.slot == SLOT else item_of(item.digest).verdict)
    [sample] = sample_rows(coordinator.campaign)
    assert (sample.items, sample.reviewed, sample.differing) == (5, 5, 0)


def test_whoever_decides_a_case_gives_no_blind_opinion_on_it(pool, coordinator, assessor):
    set_overlap(1, actor=coordinator)
    judge_queue(assessor)
    both = join(coordinator, "dee", "coordinator", "assessor")
    lease_items(8, actor=both)
    decide(pool["Pim"], {"verdict": "W"}, "Not her son.", actor=both)
    assert "Pim" not in fillers(judge_queue(both))


def test_only_a_change_to_the_key_outdates_a_release(pool, coordinator, assessor, other):
    judge_queue(assessor)
    revision = pool_revision(coordinator.campaign)
    set_overlap(0.5, actor=coordinator)
    set_budget(None, actor=coordinator)
    stop_sample(draw_sample(actor=coordinator).pk, actor=coordinator)
    set_test(4, actor=coordinator)
    start_test(actor=other)
    assert len(judge_queue(other)) == 4
    assert pool_revision(coordinator.campaign) == revision


def test_the_coordinator_hears_of_seats_that_nobody_can_take(pool, coordinator, assessor, other):
    def told():
        alerts = alerts_of(coordinator.campaign, timezone.now())
        return [alert.text for alert in alerts if "skipped" in alert.text]

    skip_item(pool["Pim"], actor=assessor)
    judge(assessor, pool["52"], "C")
    lease_items(8, actor=other)
    assert told() == []
    skip_item(pool["Pim"], actor=other)
    judge(other, pool["52"], "C")
    draw_sample(1, actor=coordinator)
    assert "2 responses" in told()[0]


@pytest.mark.parametrize("test_first", [True, False])
def test_no_second_opinion_is_asked_on_the_test(pool, coordinator, assessor, other, test_first):
    load(coordinator, coordinator, pool.values())
    steps = [
        lambda: set_test(3, actor=coordinator),
        lambda: set_overlap(1, actor=coordinator),
        lambda: draw_sample(1, actor=coordinator),
    ]
    for step in steps if test_first else reversed(steps):
        step()
    for person in (assessor, other):
        start_test(actor=person)
        judge_queue(person, lambda item: "W")
        hand_in_test(actor=person)
        assert len(judge_queue(person, lambda item: "W")) == 5
    assert not coordinator.campaign.seats.filter(done=False).exists()
    [sample] = sample_rows(coordinator.campaign)
    assert sample.reviewed == sample.items == 5
