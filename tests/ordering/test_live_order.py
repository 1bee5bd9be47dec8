import pytest
from django.utils import timezone

from annotator.campaigns.models import Role
from annotator.kbp.records import Answer
from assessment.agreement.overlap import set_overlap
from assessment.methods.ordering.orders import rank
from assessment.methods.ordering.passages import passage_of
from assessment.ordering import ranking, reports
from assessment.ordering.actions import choose_order
from assessment.ordering.models import Ordering
from assessment.ordering.snapshot import Snapshot
from assessment.ordering.status import NO_WORKER, order_status
from assessment.pool.models import ANSWER_COLUMNS, Item
from core.jobs.models import Job, Worker
from search.corpus.importing import add_documents
from tests.campaigns import ApiClient, join, new_campaign, run_jobs
from tests.ordering.conftest import WORLD, pooled, work
from tests.pools import add_run, answer, judge


def queue(campaign, **filters):
    seats = campaign.seats.filter(done=False, **filters).order_by("rank", "pk")
    return [Answer(*row) for row in seats.values_list(*(f"item__{c}" for c in ANSWER_COLUMNS))]


def test_a_job_orders_the_pool_by_vote(coordinator, campaign):
    lone, shared = answer(campaign, "per:age", "52"), answer(campaign, "per:title", "chairman")
    for name, answers in (("a_1", [lone]), ("a_2", [lone]), ("b_1", [shared]), ("c_1", [shared])):
        add_run(campaign, name, answers)
    assert ApiClient(coordinator).send("PUT", "order/", {"order": "vote"}).json()["updating"]
    assert queue(campaign) == [lone, shared]
    assert run_jobs() is None
    assert queue(campaign) == [shared, lone]


def test_a_burst_of_judgments_causes_one_job_whose_order_is_the_replays(boss):
    # PostgreSQL's ids go on from earlier tests, so the very first judgment may count as many.
    work(boss, 1)
    run_jobs()
    work(boss, 20)
    assert not Job.objects.exists()
    work(boss, 60)
    assert Job.objects.count() == 1
    before = queue(boss.campaign)
    assert run_jobs() is None
    snapshot = Snapshot(boss.campaign)
    order = rank(snapshot.features, snapshot.judged, Ordering.objects.get().plan)
    assert queue(boss.campaign) == [snapshot.pool.answers[item] for item in order] != before


def test_a_stale_ranking_never_overwrites_a_newer_one(boss):
    choose_order("alphabetical", actor=boss)
    stale = ranking.work_out_ranking(boss.campaign)
    choose_order("filler", actor=boss)
    ranking.rank_pool(boss.campaign)
    newer = queue(boss.campaign)
    assert not ranking.write_ranking(stale)
    assert queue(boss.campaign) == newer == sorted(newer)


def test_a_new_front_goes_ahead_of_every_earlier_rank(boss, monkeypatch):
    monkeypatch.setattr(ranking, "SHORTEST_FRONT", 1)
    work(boss, 30)
    front = ranking.work_out_ranking(boss.campaign)
    assert ranking.write_ranking(front)
    served = boss.campaign.seats.filter(done=False).order_by("rank").values_list("pk", flat=True)
    assert len(served) > len(front.seat_ids) > 0
    assert list(served[: len(front.seat_ids)]) == front.seat_ids


def test_second_opinions_on_judged_items_come_first(boss):
    set_overlap(1, actor=boss)
    judged = {item.docid for item in work(boss, 30)}
    run_jobs()
    assert {one.docid for one in queue(boss.campaign)[:30]} == judged


def test_with_no_worker_the_queue_serves_and_the_coordinator_is_told(boss):
    assert len(work(boss, 40)) == 40
    assert order_status(boss.campaign).warning == NO_WORKER
    Worker.objects.create(name="up", seen=timezone.now())
    assert not order_status(boss.campaign).warning


def test_a_budget_closes_the_queue_and_marks_the_key_as_partial(boss):
    client = ApiClient(boss)
    assert not client.get("order/").json()["partial"]
    assert client.send("PUT", "order/budget/", {"budget": 7}).json()["partial"]
    assert len(work(boss)) == 7
    assert not client.send("PUT", "order/budget/", {"budget": None}).json()["partial"]
    assert len(work(boss, 2)) == 2
    assert client.send("POST", "order/cut-off/").json()["budget"] == 9
    assert work(boss) == []


def test_the_fixed_order_needs_training_on_another_campaign(boss):
    client = ApiClient(boss)
    assert client.send("PUT", "order/", {"order": "fixed"}).status_code == 400
    assert client.send("POST", "order/fixed-model/", {"campaign": "trial"}).status_code == 400
    earlier = pooled("earlier")
    client.send("POST", "order/fixed-model/", {"campaign": "earlier"})
    assert "too few" in run_jobs().message
    work(earlier, 120)
    client.send("POST", "order/fixed-model/", {"campaign": "earlier"})
    assert run_jobs().state == "done"
    assert client.send("PUT", "order/", {"order": "fixed"}).json()["trained_on"] == "earlier"


def test_only_a_campaigns_coordinator_may_learn_from_its_key(boss):
    other = join(new_campaign("other"), "olga", Role.COORDINATOR)
    join(boss, "olga", Role.ASSESSOR)
    refusal = ApiClient(other).send("POST", "order/fixed-model/", {"campaign": "trial"})
    assert refusal.status_code == 403


@pytest.mark.parametrize("path", ["order/", "estimates/", "estimates/combined/model/"])
def test_assessors_see_nothing_of_the_order(assessor, path):
    assert ApiClient(assessor).get(path).status_code == 403


@pytest.mark.parametrize("path", ["estimates/", "estimates/curves/", "estimates/combined/"])
def test_a_report_on_an_empty_pool_fails_with_the_reason(coordinator, path):
    client = ApiClient(coordinator)
    client.send("POST", path)
    assert run_jobs().message == "The pool is empty. Import runs first."
    assert client.get(path).status_code == 404


def test_estimates_follow_the_judging_unasked(boss):
    work(boss, 60)
    run_jobs()
    report = ApiClient(boss).get("estimates/").json()
    assert (report["judged"], report["current"], len(report["result"]["runs"])) == (60, True, 5)
    work(boss, 1)
    assert not ApiClient(boss).get("estimates/").json()["current"]


def test_a_slip_is_doubted_until_it_is_put_right(boss):
    last = WORLD.runs[-1].responses
    junk = next(
        row.answer for row in WORLD.key if row.verdict == "W" and row.answer == last[0].answer
    )
    item = Item.objects.get(docid=junk.docid)
    assessor = join(boss, "asa", Role.ASSESSOR)
    slip = judge(assessor, item.digest, "C")
    work(boss)
    run_jobs()
    assert item.pk in reports.doubted_items(boss.campaign)[:3]
    judge(assessor, item.digest, "W", replaces=slip.version)
    assert item.pk not in reports.doubted_items(boss.campaign)


def test_the_model_reads_the_documents_that_are_present(boss):
    docid = WORLD.key[0].answer.docid
    add_documents(boss.campaign.corpus, {docid: WORLD.documents[docid]})
    pool = Snapshot(boss.campaign).pool
    for read in (pool, pool.narrowed(reversed(pool.runs[:2]))):
        present, holds_filler, gap, cues = read.passages
        cites = [answer.docid == docid for answer in read.answers]
        assert present.tolist() == holds_filler.tolist() == (cues.sum(axis=1) > 0).tolist() == cites
        assert gap[present].tolist() == [2]
    answer = WORLD.key[0].answer
    passage = passage_of(answer, pool.queries[answer.query], WORLD.documents[docid])
    assert "before had" in passage.cues
    assert pool.passages.cues.sum() == len(set(passage.cues))
