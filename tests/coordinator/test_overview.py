from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from annotator.campaigns.actions import create_campaign, set_roles
from annotator.campaigns.models import Role, Task
from annotator.campaigns.queries import add_queries
from annotator.kits.actions import assign_kits, extend_kit
from annotator.kits.clock import finish_kit, start_kit
from assessment.ordering.actions import set_budget
from assessment.overview.pace import pace_of
from assessment.overview.summary import overview_of
from assessment.overview.wording import worded
from assessment.releases.actions import create_release
from core.jobs.models import Job, Worker
from search.corpus.importing import add_documents
from tests.campaigns import DOCUMENTS, QUERIES, ApiClient, join, new_campaign
from tests.pools import fill_pool, judge, judge_queue

NOW = datetime(2025, 3, 20, 12, tzinfo=UTC)


def overview(campaign):
    return overview_of(campaign, timezone.now())


def test_the_next_step_leads_from_an_empty_campaign_to_a_release(db):
    actor = new_campaign(queries=[])
    campaign, seen = actor.campaign, []

    def note():
        step = overview(campaign).next
        seen.append(step and step.title)

    note()
    add_documents(campaign.corpus, DOCUMENTS)
    note()
    queries = add_queries(QUERIES, actor=actor)
    note()
    annotator, assessor = join(actor, "anna", Role.ANNOTATOR), join(actor, "asa", Role.ASSESSOR)
    note()
    kits = assign_kits([(query, annotator.user) for query in queries], actor=actor)
    note()
    for kit in kits:
        start_kit(kit.pk, actor=annotator)
        finish_kit(kit.pk, actor=annotator)
    fill_pool(campaign)
    note()
    judge_queue(assessor)
    note()
    create_release("v1", actor=actor)
    note()
    assert seen == [
        *("Add documents", "Add queries", "Add people", "Hand out kits", "Annotate"),
        *("Judge the pool", "Release the key", None),
    ]


def test_a_campaign_that_only_judges_runs_is_not_sent_to_annotate(coordinator, assessor):
    digests = fill_pool(coordinator.campaign)
    assert overview(coordinator.campaign).next.title == "Judge the pool"

    judge(assessor, digests["52"], "C")
    judge(join(coordinator, "ben", Role.ASSESSOR), digests["52"], "W")
    assert overview(coordinator.campaign).next.title == "Decide open cases"


@pytest.mark.parametrize("task", Task)
def test_the_pages_of_an_empty_campaign_open(db, task):
    actor = join(create_campaign("new", 2012, task=task, actor=None), "cora", Role.COORDINATOR)
    for page in ("overview", "assignments", "releases", "releases/gaps", "reports", "events"):
        assert ApiClient(actor).get(f"/c/new/{page}/", follow=True).status_code == 200


def test_the_pace_counts_days_off_and_forgets_old_work():
    def pace(days_ago, left):
        times = [NOW - timedelta(days=days) for days in days_ago]
        return pace_of(times, len(times), left, NOW, began=min(times))

    assert (pace([4] * 40, 25).a_day, pace([4] * 40, 25).finish) == (10, date(2025, 3, 23))
    assert pace([30] * 500 + [3] * 28, 10).a_day == 2
    assert pace([30] * 500, 10).finish is None


def test_a_budget_limits_the_work_that_is_left(coordinator, assessor):
    fill_pool(coordinator.campaign)
    set_budget(3, actor=coordinator)
    judge_queue(assessor, limit=1)
    assert overview(coordinator.campaign).judging.pace.left == 2
    judge_queue(assessor)
    found = overview(coordinator.campaign)
    status = next(step.status for step in found.steps if step.title == "Judge the pool")
    assert found.key.unjudged and status.endswith(f"{found.key.unjudged} left unjudged")


def test_what_holds_a_campaign_up_is_said_until_it_is_mended(coordinator, campaign):
    def alerts():
        return " ".join(alert.text for alert in overview(campaign).alerts)

    both = join(coordinator, "bo", Role.ANNOTATOR, Role.ASSESSOR)
    assign_kits([(campaign.queries.first(), both.user)], actor=coordinator)
    fill_pool(campaign)
    Job.objects.create(title="Runs: a.tsv", function="f", scope=campaign.pk, state="failed")
    for words in ("No worker", "“Runs: a.tsv” failed", "Nobody may judge 1 entity"):
        assert words in alerts()

    Worker.objects.create(name="one", seen=timezone.now())
    Job.objects.create(title="Runs: a.tsv", function="f", scope=campaign.pk, state="done")
    join(coordinator, "asa", Role.ASSESSOR)
    assert alerts() == ""

    set_roles(both.user, [], actor=coordinator)
    assert alerts() == "People who are no longer annotators hold 1 unfinished kit."


def test_the_log_is_searched_by_the_words_that_it_shows(coordinator, campaign, annotator, assessor):
    (kit,) = assign_kits([(campaign.queries.first(), annotator.user)], actor=coordinator)
    extend_kit(kit.pk, 600, reason="Störung", actor=coordinator)
    judge(assessor, fill_pool(campaign)["chairman of"], "X")
    new_campaign("other")

    def found(**search):
        rows = ApiClient(coordinator).get("events/", search).json()["rows"]
        return [f"{row['person']} {row['what']}" for row in rows]

    extension = ["cora added 10 min to anna’s kit for Ilsa Varnhagen"]
    assert found(text="varnhagen ADDED") == found(text="störung") == extension
    assert found(text="asa inexact") == ["asa judged “chairman of” Inexact as per:title"]
    assert found(about="campaign") == ["Keywright created the campaign trial"]
    assert found(person="anna") == found(until="2001-01-01") == found(text="100%") == []


def test_an_event_whose_fields_do_not_fit_its_phrase_still_reads():
    assert worded("kits.assigned", {"kits": 1, "people": ["bo"]}, {})[0] == "handed out 1 kit to bo"
    assert worded("kits.assigned", {"kits": [4, 5]}, {}) == ("assigned kits", "kits: 4, 5")


def test_an_event_with_no_phrase_of_its_own_still_reads():
    assert worded("subset.created", {"name": "Dev", "queries": ["a", "b"]}, {}) == (
        "created the subset",
        "name: Dev; queries: a, b",
    )
