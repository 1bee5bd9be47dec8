from datetime import timedelta

import pytest
from django.utils import timezone

from annotator.fills.responses import finished_responses
from annotator.kits import actions, clock
from annotator.kits.models import Kit
from core.events import Event
from core.faults import Conflict, Forbidden, Refused
from tests.annotate.kits import mark, started_kit
from tests.campaigns import FIRST, ApiClient, join, new_campaign

START = timezone.now() - timedelta(days=1)
READS = ["sheet/", "search/?query=Ilsa", "searches/", f"document/?docid={FIRST}", "help/"]


def at(seconds):
    return START + timedelta(seconds=seconds)


def test_a_night_asleep_costs_half_a_minute(coordinator, annotator):
    kit = started_kit(coordinator, annotator, now=at(0))
    for second in (10, 30_000, 30_010):
        kit = clock.running_kit(kit.pk, actor=annotator, now=at(second))
    assert kit.used_seconds == 10 + 30 + 10


def test_starting_a_kit_pauses_the_persons_others_in_any_campaign(coordinator, annotator):
    first = started_kit(coordinator, annotator, now=at(0))
    elsewhere = new_campaign("other")
    started_kit(elsewhere, join(elsewhere, "anna", "annotator"), now=at(20))
    first.refresh_from_db()
    assert (first.state, first.used_seconds) == ("paused", 20)


def test_at_zero_new_work_is_refused_and_saved_work_is_kept(coordinator, annotator, documents):
    kit = started_kit(coordinator, annotator, now=at(0), seconds=20)
    saved = mark(kit, annotator, "per:age", "52", key="first-fill", now=at(19))
    assert saved.found_at_seconds == 19
    with pytest.raises(Conflict, match="Time is up"):
        mark(kit, annotator, "per:title", "chairman", now=at(20))

    assert mark(kit, annotator, "per:age", "52", key="first-fill", now=at(25)) == saved
    responses = finished_responses(coordinator.campaign, annotator.user)
    assert [response.answer.filler for response in responses] == ["52"]
    assert Event.objects.filter(kind="kit.finished").count() == 1


def test_only_a_coordinator_adds_time_and_on_the_record(coordinator, annotator):
    kit = started_kit(coordinator, annotator, now=at(0), seconds=20)
    clock.finish_expired(coordinator.campaign)
    with pytest.raises(Conflict, match="no time left"):
        actions.reopen_kit(kit.pk, actor=coordinator)
    with pytest.raises(Forbidden):
        actions.extend_kit(kit.pk, 60, actor=annotator)

    actions.extend_kit(kit.pk, 60, reason="Fire drill", actor=coordinator)
    assert clock.start_kit(kit.pk, actor=annotator, now=at(99)).timer.left_at(at(99)) == 60
    assert Event.objects.get(kind="kit.extended").data["reason"] == "Fire drill"


def test_documents_are_shown_only_to_the_owner_of_a_running_kit(coordinator, annotator, documents):
    kit = started_kit(coordinator, annotator)

    def statuses(member):
        client = ApiClient(member)
        return {client.get(f"kits/{kit.pk}/{path}").status_code for path in READS}

    assert statuses(annotator) == {200}
    assert statuses(join(coordinator, "bo", "annotator")) == {404}
    assert statuses(coordinator) == {403}
    clock.pause_kit(kit.pk, actor=annotator)
    assert clock.heartbeat(kit.pk, actor=annotator).state == "paused"
    assert statuses(annotator) == {409}
    clock.finish_kit(kit.pk, actor=annotator)
    assert statuses(annotator) == {409}
    assert ApiClient(annotator).send("POST", f"kits/{kit.pk}/start/").status_code == 409


def test_reassigning_leaves_work_with_whoever_did_it(coordinator, annotator, documents):
    kit, bo = started_kit(coordinator, annotator), join(coordinator, "bo", "annotator")
    mark(kit, annotator, "per:age", "52")
    handed = actions.reassign_kit(kit.pk, bo.user, actor=coordinator)
    assert (handed.state, handed.fills.count()) == ("new", 0)
    assert len(finished_responses(coordinator.campaign, annotator.user)) == 1
    with pytest.raises(Conflict, match="already has a kit"):
        actions.reassign_kit(handed.pk, annotator.user, actor=coordinator)


def test_assigning_repeats_nothing_and_takes_only_annotators(coordinator, annotator, assessor):
    pairs = [(query, annotator.user) for query in coordinator.campaign.queries.all()]
    with pytest.raises(Refused, match="not one of the campaign's annotators"):
        actions.assign_kits([*pairs, (pairs[0][0], assessor.user)], actor=coordinator)
    assert not Kit.objects.exists()
    assert len(actions.assign_kits(pairs * 2, actor=coordinator)) == 2
    assert actions.assign_kits(pairs, actor=coordinator) == []
