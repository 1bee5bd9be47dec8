import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.campaigns.actions import change_settings
from annotator.campaigns.models import Role
from annotator.kbp.records import Answer
from annotator.kits.actions import assign_kits
from assessment.judging import finding
from assessment.ordering.models import Ordering
from assessment.pool.models import Judgment, Pool
from tests.campaigns import FIRST, SECOND, ApiClient, join, new_campaign
from tests.pools import FILLERS, add_run, answer, item_of, judge, judge_queue


def save(client, item, verdict, **more):
    body = {"key": uuid.uuid4().hex, "item": item, "verdict": verdict} | more
    return client.send("POST", "judgments/", body)


def cards(client, take=1):
    return client.send("POST", "queue/", {"take": take}).json()["cards"]


@pytest.fixture
def client(assessor):
    return ApiClient(assessor)


def test_saving_returns_the_next_response_in_its_context(documents, pool, client):
    (card,) = save(client, cards(client)[0]["item"], "C").json()["next"]["cards"]
    (passage,) = card["passages"]
    ((start, end),) = passage["marks"]["filler"]
    assert documents[FIRST][start : end + 1] == card["filler"] == "Odo Varnhagen"
    assert "Her sons" in str(passage["reading"])
    assert "Ilsa Varnhagen, 52" in str(card["entity"]["mention"]["reading"])


def test_a_response_whose_document_is_missing_is_served_and_says_so(pool, client):
    (passage,) = cards(client)[0]["passages"]
    assert (passage["docid"], passage["reading"]) == (FIRST, None)


@pytest.mark.parametrize(
    ("spans", "note", "marked"),
    [("", "wherever it occurs", "Tessaly"), ("9000-9005", "outside this document", "")],
)
def test_absent_or_odd_offsets_are_pointed_out(documents, campaign, client, spans, note, marked):
    add_run(campaign, "odd_1", [Answer("SF_1", "per:city_of_birth", "tessaly", FIRST, spans)])
    (passage,) = cards(client)[0]["passages"]
    ((start, end),) = passage["marks"]["filler"]
    assert note in passage["note"]
    assert documents[FIRST][start : end + 1] == marked


def test_a_retry_is_saved_once_and_a_reused_key_is_refused(pool, client):
    first, again = (save(client, pool["52"], "C", key="the same key").json() for _ in range(2))
    assert first == again
    assert save(client, pool["Pim"], "C", key="the same key").status_code == 409
    assert Judgment.objects.count() == 1


def test_a_revision_and_an_undo_name_the_version_that_they_replace(pool, client):
    first = save(client, pool["52"], "W").json()["version"]
    assert save(client, pool["52"], "C").status_code == 409
    second = save(client, pool["52"], "X", replaces=first).json()["version"]
    assert save(client, pool["52"], "", replaces=first).status_code == 409
    assert item_of(pool["52"]).verdict == "X"

    undone = save(client, pool["52"], "", replaces=second).json()
    assert undone["next"]["cards"][0]["filler"] == "52"
    assert item_of(pool["52"]).verdict == ""
    assert list(Judgment.objects.order_by("pk").values_list("verdict", flat=True)) == ["W", "X", ""]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"verdict": "Q"}, 400),
        ({"verdict": "U"}, 400),
        ({"justification": "Z"}, 400),
        ({"purpose": "adjudication"}, 400),
        ({"seconds": -1}, 400),
        ({"comment": "a\0b"}, 400),
        ({"take": 21}, 400),
        ({"item": "0" * 32}, 404),
        ({"verdict": ""}, 409),
    ],
)
def test_a_bad_judgment_changes_nothing(pool, client, body, status):
    assert save(client, **{"item": pool["52"], "verdict": "C"} | body).status_code == status
    assert not Judgment.objects.exists()


def test_unsure_is_offered_by_the_pool_and_never_enters_the_key(pool, client):
    Pool.objects.update(allows_unsure=True)
    assert save(client, pool["52"], "U").status_code == 200
    assert item_of(pool["52"]).standing is None


def test_the_justification_is_judged_only_where_the_years_rules_have_it(pool, assessor):
    judge(assessor, pool["52"], "C")
    judge(assessor, pool["Pim"], "W")
    assert sorted(Judgment.objects.values_list("justification", flat=True)) == ["C", "W"]

    early = join(new_campaign("early", 2010), "asa", Role.ASSESSOR)
    (digest,) = add_run(early.campaign, "old_1", [answer(early.campaign, "per:age", "52")])
    assert save(ApiClient(early), digest, "C", justification="L").status_code == 400


def test_nobody_assesses_an_entity_that_they_annotate_unless_allowed(pool, coordinator):
    both = join(coordinator, "bea", Role.ANNOTATOR, Role.ASSESSOR)
    client = ApiClient(both)
    cards(client, 2)
    assign_kits([(item_of(pool["52"]).query, both.user)], actor=coordinator)
    assert [card["filler"] for card in cards(client, 20)] == ["Ilsa Varnhagen"]
    assert save(client, pool["52"], "C").status_code == 403

    change_settings(annotators_assess_own=True, actor=coordinator)
    assert len(cards(client, 20)) == len(FILLERS)


def test_the_history_finds_only_ones_own_present_judgments(pool, client, assessor, other):
    def found(**params):
        return [row["filler"] for row in client.get("judgments/", params).json()["rows"]]

    judge(other, pool["Odo Varnhagen"], "C")
    judge(assessor, pool["Pim Varnhagen"], "C", flagged=True)
    undone = judge(assessor, pool["Pim"], "W")
    assert found(text="PÍM") == ["Pim", "Pim Varnhagen"]
    assert found(text="children ilsa", verdict="W") == ["Pim"]
    assert found(flagged=True) == ["Pim Varnhagen"]

    judge(assessor, pool["Pim"], "", replaces=undone.version)
    assert found() == ["Pim Varnhagen"]
    assert client.get(f"judgments/{pool['Odo Varnhagen']}/").status_code == 404


def test_only_a_coordinator_searches_the_pool_and_finds_late_runs(pool, coordinator, client):
    def found():
        rows = ApiClient(coordinator).get("responses/", {"text": "odo"}).json()["rows"]
        return [row["filler"] for row in rows]

    assert found() == ["Odo Varnhagen"]
    add_run(coordinator.campaign, "late_1", [answer(coordinator.campaign, "per:children", "Odo")])
    assert found() == ["Odo Varnhagen", "Odo"]
    assert client.get("responses/").status_code == 403


def cost_of_a_judgment(client, verdict):
    """Its queries and, on SQLite, the steps that they take, which a scan would multiply."""
    digest, steps = cards(client, 2)[0]["item"], []
    if connection.vendor == "sqlite":
        connection.connection.set_progress_handler(lambda: steps.append(1), 10)
    with CaptureQueriesContext(connection) as queries:
        assert len(save(client, digest, verdict).json()["next"]["cards"]) == 1
    if connection.vendor == "sqlite":
        connection.connection.set_progress_handler(None, 0)
    return len(queries), len(steps)


@pytest.mark.parametrize(("verdict", "most"), [("W", 26), ("C", 31)])
def test_a_judgment_costs_the_same_whatever_the_pools_size(documents, verdict, most):
    costs = []
    for size, judged in ((100, 1), (3000, 141)):
        member = join(new_campaign(f"of {size}"), "asa", Role.ASSESSOR)
        campaign = member.campaign
        add_run(campaign, "a_1", [answer(campaign, "per:charges", f"c{n}") for n in range(judged)])
        judge_queue(member, lambda item: "C")
        for slot, count in (("per:age", 2), ("org:members", size)):
            add_run(campaign, slot, [answer(campaign, slot, f"{n}") for n in range(count)])
        Ordering.objects.update(due_at_judgment=2**30)
        costs.append(cost_of_a_judgment(ApiClient(member), verdict))
    (few, few_steps), (many, many_steps) = costs
    assert few == many <= most
    assert many_steps <= few_steps * 1.2


def test_people_working_at_once_judge_each_item_once(transactional_db):
    coordinator = new_campaign()
    campaign = coordinator.campaign
    add_run(
        campaign, "a_1", [answer(campaign, "per:charges", f"c{n % 9}", f"D{n}") for n in range(90)]
    )
    people = [join(coordinator, f"person{n}", Role.ASSESSOR) for n in range(4)]

    def work(member):
        try:
            return len(judge_queue(member, lambda item: "C"))
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert sum(threads.map(work, people)) == 90
    assert campaign.judgments.filter(purpose="production").values("item").distinct().count() == 90
    assert campaign.items.values("answer_class").distinct().count() == 9


def test_titles_come_with_a_quote_that_shows_the_organisation(documents, campaign, client, other):
    titles = [("chairman", FIRST), ("runs", SECOND), ("son", SECOND)]
    theirs, mine, _ = add_run(campaign, "a_1", [answer(campaign, "per:title", *t) for t in titles])
    judge(other, theirs, "C")
    saved = save(client, mine, "C").json()
    assert "chairman of Orrery Freight" in saved["rivals"][0]["quote"]
    assert "runs its subsidiary Kelp" in saved["next"]["cards"][0]["classes"][0]["quote"]


@pytest.mark.parametrize("text", ["", "v", "pim varn", "odo pim", "ILSA children odo", "zebra"])
def test_finding_equals_a_scan_however_the_items_fall_on_sheets(pool, campaign, monkeypatch, text):
    monkeypatch.setattr(finding, "ITEMS_A_SHEET", 2)
    add_run(campaign, "late_1", [answer(campaign, "per:children", "Odo")])
    scanned = [
        item.pk
        for item in campaign.items.order_by("pk")
        for words in [f"{item.filler} {item.query.name} {item.slot}".lower()]
        if all(word in words for word in text.lower().split())
    ]
    assert finding.find_items(campaign, text) == scanned
    assert bool(scanned) == (text not in ("odo pim", "zebra"))
