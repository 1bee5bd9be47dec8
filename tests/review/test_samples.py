import pytest

from assessment.agreement.assessors import assessor_report
from assessment.agreement.judged import Scope
from assessment.judging.queue import lease_items
from assessment.review.queue import waiting_counts
from assessment.review.samples import draw_sample, sample_rows
from tests.agreement.panels import assessors, judge_all, numbered_items
from tests.campaigns import ApiClient
from tests.pools import item_of, judge_queue


@pytest.fixture
def judged(coordinator, campaign):
    """Ada judged six children, and Ben four titles. One more item waits."""
    children = numbered_items(campaign, 7)
    titles = numbered_items(campaign, 4, "beta_1", slot="per:title")
    ada, ben = assessors(coordinator, "ada", "ben")
    judge_all(ada, children, "CCWWWW.")
    judge_all(ben, titles, "CWWX")
    return children


def open_reviews(campaign):
    return campaign.seats.filter(purpose="review", done=False).count()


def draw(coordinator, **body):
    return ApiClient(coordinator).send("POST", "review/samples/", body)


def test_half_is_reviewed_first_and_a_difference_becomes_a_case(coordinator, assessor, judged):
    campaign = coordinator.campaign
    assert draw(coordinator).json()["items"] == open_reviews(campaign) == 5
    reviewed = judge_queue(assessor, lambda _: "R", limit=1)
    reviewed += judge_queue(assessor, lambda item: item_of(item.digest).verdict, limit=4)
    assert judged[-1] not in {item.digest for item in reviewed}
    [row] = sample_rows(campaign)
    assert (row.reviewed, row.differing, row.confirmed.value) == (5, 1, 0.8)
    assert (open_reviews(campaign), waiting_counts(campaign)["Disputed"]) == (0, 1)
    [case] = ApiClient(coordinator).get(f"review/cases/?sample={row.id}").json()["rows"]
    assert case["case"]["key"] == reviewed[0].digest
    assert assessor_report(campaign).overall.items == 5


@pytest.mark.parametrize(
    ("target", "items"),
    [
        ({"assessor": "ada"}, 6),
        ({"slot": "per:title"}, 4),
        ({"verdict": "C"}, 3),
        ({"verdict": "W", "assessor": "ben"}, 2),
    ],
)
def test_a_sample_may_be_targeted(coordinator, judged, target, items):
    assert draw(coordinator, percent=100, **target).json()["items"] == items


@pytest.mark.parametrize(
    "body",
    [{"percent": 0}, {"slot": "per:x"}, {"verdict": "R"}, {"assessor": "x"}, {"doubted": True}],
)
def test_an_empty_or_senseless_sample_is_refused(coordinator, campaign, judged, body):
    assert draw(coordinator, **body).status_code == 400
    assert not campaign.samples.exists()


def test_the_most_doubted_come_first(coordinator, judged, monkeypatch):
    doubts = [item_of(judged[n]).pk for n in (5, 2, 0, 1)]
    monkeypatch.setattr("assessment.review.samples.doubted_items", lambda _: doubts)
    sample = draw_sample(doubted=True, actor=coordinator)
    assert {one.item_id for one in sample.drawn.all()} == set(doubts[:2])


def test_nobody_reviews_their_own_judgment(coordinator, judged):
    draw(coordinator, percent=100, assessor="ada")
    [ada] = assessors(coordinator, "ada")
    assert [item.digest for item in lease_items(9, actor=ada).items] == judged[-1:]


def test_drawing_again_tops_up_and_stopping_keeps_what_is_done(coordinator, assessor, judged):
    first = draw(coordinator).json()
    assert draw(coordinator).status_code == 409
    assert draw(coordinator, percent=70).json()["items"] == 2
    judge_queue(assessor, lambda _: "W", limit=1)
    lease_items(1, actor=assessor)
    ApiClient(coordinator).delete(f"review/samples/{first['id']}/")
    assert [(row.items, row.reviewed) for row in sample_rows(coordinator.campaign)] == [
        (2, 0),
        (2, 1),
    ]


def test_reviews_drawn_by_verdict_do_not_bias_agreement(coordinator, campaign, assessor, judged):
    draw(coordinator, percent=100, verdict="C")
    judge_queue(assessor, lambda _: "W", limit=3)
    report = assessor_report(campaign)
    assert (report.overall.items, report.left_out.targeted_reviews) == (0, 3)
    assert assessor_report(campaign, Scope(targeted=True)).overall.raw.value == 0
