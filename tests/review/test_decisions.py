import pytest

from annotator.campaigns.models import Role
from assessment.judging.queue import lease_items
from assessment.review.decisions import decide
from assessment.review.queue import case_file, waiting_counts
from assessment.review.tags import tag_rows
from core.faults import Forbidden
from tests.agreement.panels import annotate, assessors
from tests.campaigns import SECOND, ApiClient, join
from tests.pools import fill_pool, item_of, judge


@pytest.fixture
def pool(coordinator, campaign):
    """Pim is disputed, and the age is flagged."""
    digests = fill_pool(campaign)
    ada, ben = assessors(coordinator, "ada", "ben")
    judge(ada, digests["Pim Varnhagen"], "C")
    judge(ada, digests["Pim"], "X", comment="Half a name")
    judge(ben, digests["Pim"], "W")
    judge(ben, digests["52"], "C", flagged=True)
    return digests


def post(member, digest, verdict="C", **changes):
    body = {"answers": {"verdict": verdict}, "reason": "It says so.", "key": "first-try"}
    return ApiClient(member).send("POST", f"review/cases/{digest}/", body | changes)


def test_disputes_and_flags_share_a_queue_until_decided(coordinator, campaign, pool):
    rows = ApiClient(coordinator).get("review/cases/").json()["rows"]
    assert [(row["case"]["title"], row["cause"]) for row in rows] == [
        ("52", "Flagged"),
        ("Pim", "Disputed"),
    ]
    answers = {"verdict": "C", "class": pool["Pim Varnhagen"]}
    assert post(coordinator, pool["Pim"], answers=answers, category="overlooked").status_code == 200
    post(coordinator, pool["52"], "R")

    pim = item_of(pool["Pim"])
    assert (pim.verdict, pim.answer_class) == ("C", item_of(pool["Pim Varnhagen"]).answer_class)
    assert [one.verdict for one in pim.judgments.current().order_by("pk")] == ["X", "W", "C"]
    assert not any(waiting_counts(campaign).values())
    assert [(tag.title, tag.label) for tag in tag_rows(campaign)] == [("Pim", "Context overlooked")]
    assert "cora,It says so." in ApiClient(coordinator).get("review/cases.csv?show=decided").text


def test_a_new_flag_reopens_a_decided_case(coordinator, campaign, assessor, pool):
    post(coordinator, pool["52"])
    judge(assessor, pool["52"], "W", flagged=True)
    assert waiting_counts(campaign)["Flagged"] == 1


def test_a_retry_is_harmless_and_a_stale_page_is_refused(coordinator, campaign, pool):
    assert post(coordinator, pool["Pim"]).json() == post(coordinator, pool["Pim"]).json()
    assert post(coordinator, pool["Pim"], "W", key="stale-page").status_code == 409
    assert item_of(pool["Pim"]).verdict == "C"
    assert post(coordinator, pool["Pim"], "W", key="second-look", replaces=1).status_code == 200
    assert (item_of(pool["Pim"]).verdict, campaign.decisions.count()) == ("W", 2)


@pytest.mark.parametrize(
    "changes",
    [
        {"reason": "  "},
        {"answers": {}},
        {"answers": {"verdict": "U"}},
        {"answers": {"verdict": "C", "class": "nothing"}},
        {"category": "unheard of"},
    ],
)
def test_a_bad_decision_changes_nothing(coordinator, campaign, pool, changes):
    assert post(coordinator, pool["Pim"], **changes).status_code == 400
    assert (item_of(pool["Pim"]).verdict, campaign.decisions.count()) == ("D", 0)


def test_only_a_third_person_decides(coordinator, assessor, pool):
    ada = join(coordinator, "ada", Role.ASSESSOR, Role.COORDINATOR)
    assert post(ada, pool["Pim"]).status_code == 403
    assert post(assessor, pool["Pim"]).status_code == 403
    assert post(coordinator, "unknown").status_code == 404
    assert case_file(pool["52"], ada).following is None
    assert case_file(pool["52"], coordinator).following == pool["Pim"]


def test_a_case_may_be_tagged_without_a_decision(coordinator, campaign, pool):
    api, path = ApiClient(coordinator), f"review/tags/{pool['Marrowgate']}/"
    for category in ("slot", "entity"):
        api.send("PUT", path, {"category": category})
    assert [row["category"] for row in api.get("review/tags/").json()] == ["entity"]
    api.send("PUT", path, {"category": ""})
    assert not tag_rows(campaign)


def test_competing_fills_are_decided_into_one_key(coordinator, campaign, documents, assessor):
    annotate(coordinator, "ann", ("per:age", "52"), ("per:children", "Pim Varnhagen"))
    assert waiting_counts(campaign)["Competing fill"] == 0
    annotate(coordinator, "bo", ("per:age", "52"), ("per:children", "Pim", SECOND))
    digests = dict(campaign.items.values_list("filler", "digest"))
    assert waiting_counts(campaign)["Competing fill"] == 2
    file = case_file(digests["Pim"], coordinator)
    assert [(one.person, one.answer) for one in file.case.opinions] == [
        ("ann", "Gave another"),
        ("bo", "Gave it"),
    ]
    assert file.passages[0].reading.blocks

    with pytest.raises(Forbidden):
        decide(digests["Pim"], {"verdict": "C"}, "Mine.", actor=join(coordinator, "bo", *Role))
    decide(digests["Pim"], {"verdict": "C"}, "Her son.", actor=coordinator)
    same = {"verdict": "C", "class": digests["Pim"]}
    decide(digests["Pim Varnhagen"], same, "The same son.", actor=coordinator)
    assert waiting_counts(campaign)["Competing fill"] == 0
    assert len(set(campaign.items.filter(verdict="C").values_list("answer_class"))) == 1
    assert [item.filler for item in lease_items(5, actor=assessor).items] == ["52"]


def test_two_accepted_answers_compete_in_a_slot_for_one(coordinator, campaign, documents, assessor):
    annotate(coordinator, "ann", ("per:city_of_birth", "Tessaly"))
    annotate(coordinator, "bo", ("per:city_of_birth", "Marrowgate"))
    digests = dict(campaign.items.values_list("filler", "digest"))
    for digest in digests.values():
        judge(assessor, digest, "C")
    assert waiting_counts(campaign)["Competing fill"] == 2
    decide(digests["Marrowgate"], {"verdict": "W"}, "Her sons live there.", actor=coordinator)
    assert waiting_counts(campaign)["Competing fill"] == 0
