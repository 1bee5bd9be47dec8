import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from assessment.judging.queue import State, lease_items
from assessment.pool.key import key_rows
from assessment.pool.models import Judgment, Purpose
from assessment.qualification import actions
from assessment.qualification.listings import gold_of, result_of
from assessment.qualification.models import Reference
from core.faults import Conflict, Forbidden, Refused
from tests.campaigns import ApiClient
from tests.pools import add_run, answer, judge, judge_queue


def truth(item):
    """Mostly Wrong, as real pools are."""
    return "CXRWWWWW"[int(item.filler.split()[-1]) % 8]


def more_work(campaign, name, size):
    return add_run(
        campaign, name, [answer(campaign, "per:charges", f"{name} {n}") for n in range(size)]
    )


@pytest.fixture
def judged(campaign, other):
    more_work(campaign, "early", 48)
    judge_queue(other, truth)


def sit(member, slips=0):
    actions.start_test(actor=member)
    wrong = judge_queue(member, lambda item: "C" if truth(item) != "C" else "W", limit=slips)
    right = judge_queue(member, truth)
    actions.hand_in_test(actor=member)
    return wrong + right


def test_a_test_needs_judged_responses(pool, coordinator):
    with pytest.raises(Refused, match="no judged responses"):
        actions.set_test(10, actor=coordinator)


def test_the_kit_is_spread_over_the_verdicts(judged, coordinator):
    actions.set_test(12, actor=coordinator)
    assert Counter(Reference.objects.values_list("item__verdict", flat=True)) == dict.fromkeys(
        "CXRW", 3
    )


def test_work_comes_only_after_passing_and_the_key_never_moves(
    judged, campaign, coordinator, assessor
):
    (waiting,) = more_work(campaign, "late", 1)
    key = key_rows(campaign)
    actions.set_test(10, actor=coordinator)
    lease = lease_items(1, actor=assessor)
    assert (lease.state, lease.items) == (State.TEST, [])
    with pytest.raises(Forbidden):
        judge(assessor, waiting, "C")

    missed = sit(assessor, slips=1)[0]
    result = result_of(assessor)
    assert (result.state, result.right, result.total) == ("passed", 9, 10)
    assert [(miss.filler, miss.expected) for miss in result.misses] == [
        (missed.filler, truth(missed))
    ]
    assert key_rows(campaign) == key
    assert [item.digest for item in lease_items(5, actor=assessor).items] == [waiting]


def test_no_answer_shows_before_handing_in_and_none_changes_after(judged, coordinator, assessor):
    actions.set_test(2, actor=coordinator)
    actions.start_test(actor=assessor)
    first = lease_items(1, actor=assessor).items[0]
    version = judge(assessor, first.digest, "C" if truth(first) != "C" else "W").version
    assert (result_of(assessor).right, result_of(assessor).misses) == (None, ())
    with pytest.raises(Conflict, match="1 more"):
        actions.hand_in_test(actor=assessor)

    judge_queue(assessor, truth)
    actions.hand_in_test(actor=assessor)
    with pytest.raises(Conflict, match="handed in"):
        judge(assessor, first.digest, truth(first), replaces=version)


def test_another_try_needs_leave_and_has_new_responses(judged, coordinator, assessor):
    actions.set_test(10, actor=coordinator)
    first = sit(assessor, slips=2)
    assert result_of(assessor).state == "failed"
    with pytest.raises(Conflict, match="another try"):
        actions.start_test(actor=assessor)

    ApiClient(coordinator).send("POST", "qualification/retries/", {"username": "asa"})
    second = sit(assessor)
    assert len(second) == 10
    assert not set(first) & set(second)
    assert result_of(assessor).state == "passed"


def test_whoever_judged_the_answers_can_be_waived(judged, coordinator, other):
    actions.set_test(10, actor=coordinator)
    with pytest.raises(Conflict, match="waive"):
        actions.start_test(actor=other)
    actions.waive_test("bo", actor=coordinator)
    assert lease_items(1, actor=other).state == State.OPEN


def test_gold_shows_drift_and_never_reaches_the_key(judged, campaign, coordinator, assessor):
    random.seed(1)
    key = key_rows(campaign)
    actions.set_gold(0.25, 48, actor=coordinator)
    more_work(campaign, "late", 120)
    judge_queue(assessor, truth, limit=80)
    (drift,) = gold_of(campaign).assessors
    assert (drift.overall.value, drift.drifting) == (1, False)

    judge_queue(assessor, lambda item: "C")
    assert gold_of(campaign).assessors[0].drifting
    assert 30 <= Judgment.objects.filter(purpose=Purpose.GOLD).count() <= 48
    assert key_rows(campaign)[: len(key)] == key
    page = ApiClient(coordinator).get(f"/c/{campaign.name}/qualification/gold/")
    assert "Drifting" in page.text


def test_the_test_in_a_browser(documents, pool, coordinator, assessor, other, browse):
    judge(other, pool["Tessaly"], "C")
    page = browse(coordinator, "qualification/")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Build the test kit").click()
    expect(page.get_by_text("1 response, 90% to pass")).to_be_visible()

    desk = browse(assessor, "assess/")
    desk.get_by_role("button", name="Start the test").click()
    expect(desk.locator("#filler")).to_have_text("Tessaly")
    desk.keyboard.press("w")
    desk.get_by_role("button", name="Hand in").click()
    expect(desk.get_by_text("0 of 1 right")).to_be_visible()
    expect(desk.locator("mark.filler")).to_have_text("Tessaly")

    page.reload()
    expect(page.get_by_role("button", name="Allow another try")).to_be_visible()
