from collections import Counter

import pytest

from assessment.agreement.overlap import set_overlap
from assessment.judging.queue import lease_items
from assessment.ordering.actions import choose_order
from tests.agreement.panels import assessors, numbered_items
from tests.campaigns import ApiClient, run_jobs
from tests.pools import judge, judge_queue


def doubled(campaign):
    seats = campaign.seats.filter(purpose="overlap", done=False)
    return Counter(seats.values_list("item__digest", flat=True))


def test_the_share_is_stable_and_reaches_late_runs(coordinator, campaign):
    numbered_items(campaign, 300)
    set_overlap(0.2, actor=coordinator)
    fifth = doubled(campaign)
    set_overlap(0.5, 5, actor=coordinator)
    assert fifth.keys() < doubled(campaign).keys()
    assert set(doubled(campaign).values()) == {4}
    set_overlap(0.2, actor=coordinator)
    assert doubled(campaign) == fifth

    late = set(numbered_items(campaign, 300, "beta_1", start=300))
    assert 40 < len(fifth) < 80
    assert 40 < len(late & doubled(campaign).keys()) < 80
    assert {key: n for key, n in doubled(campaign).items() if key not in late} == fifth


def test_each_item_gets_its_number_of_different_people(coordinator, campaign):
    digests = numbered_items(campaign, 6)
    people = assessors(coordinator, "a", "b", "c", "d")
    judge(people[0], digests[0], "W")
    set_overlap(1, 3, actor=coordinator)
    assert [len(judge_queue(one, lambda _: "W")) for one in people] == [5, 6, 6, 0]
    set_overlap(1, 3, actor=coordinator)
    assert not doubled(campaign)


@pytest.mark.parametrize("order", ["vote", "alphabetical", "filler"])
def test_a_second_opinion_comes_soon_after_the_first(coordinator, campaign, order):
    numbered_items(campaign, 200)
    set_overlap(0.5, actor=coordinator)
    choose_order(order, actor=coordinator)
    run_jobs()
    shared = doubled(campaign).keys()
    first, second = assessors(coordinator, "a", "b")
    owed = {item.digest for item in judge_queue(first, lambda _: "W", limit=10)} & shared
    run_jobs()
    assert owed
    assert owed <= {item.digest for item in lease_items(20, actor=second).items}


def test_a_seat_in_someones_hands_outlives_the_overlap(coordinator, campaign):
    numbered_items(campaign, 3)
    set_overlap(1, actor=coordinator)
    first, second = assessors(coordinator, "a", "b")
    judge_queue(first, lambda _: "W")
    [held] = lease_items(1, actor=second).items
    set_overlap(0, actor=coordinator)
    assert list(doubled(campaign)) == [held.digest]


def test_only_a_coordinator_sets_it_and_within_bounds(coordinator, assessor):
    body = {"percent": 10, "assessors": 5, "allows_unsure": True}
    api = ApiClient(coordinator)
    assert ApiClient(assessor).send("PUT", "agreement/overlap/", body).status_code == 403
    assert api.send("PUT", "agreement/overlap/", body | {"assessors": 6}).status_code == 400
    saved = api.send("PUT", "agreement/overlap/", body).json()
    assert (saved["share"], saved["assessors"], saved["allows_unsure"]) == (0.1, 5, True)
