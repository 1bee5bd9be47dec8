import pytest

from annotator.campaigns.access import member_of
from annotator.fills.shortcuts import shortcuts_for
from annotator.kbp.rules import YEARS, rules_for
from annotator.kits.clock import finish_kit
from annotator.slots.actions import SURPRISE_SLOTS_2010, add_example_slots, remove_slot
from annotator.slots.guidelines import built_in
from assessment.pool.models import Item
from core.faults import Refused
from tests.annotate.kits import mark, started_kit
from tests.campaigns import ApiClient, new_campaign, run_jobs


@pytest.mark.parametrize("year", YEARS)
def test_every_slot_has_a_guideline_examples_and_a_key_of_its_own(year):
    slots = rules_for(year).with_slots(SURPRISE_SLOTS_2010).slots
    for name in slots:
        assert all(vars(built_in(name)).values()), name
    for prefix in ("per:", "org:"):
        keys = list(shortcuts_for([name for name in slots if name.startswith(prefix)]).values())
        assert len(set(keys) - {"", "j", "k", "n"}) == len(keys)


def test_a_guideline_gains_versions_and_a_stale_edit_is_refused(db):
    client = ApiClient(new_campaign(year=2010))
    path = "guidelines/org:top_members/employees/"
    body = {"replaces": 0, "text": "Heads only.", "examples": "A, [B]\r\n\r\nC", "cues": "a, b c"}
    guide = client.send("POST", path, body).json()
    assert (guide["examples"], guide["cues"]) == (["A, [B]", "C"], ["a", "b c"])
    assert client.send("POST", path, body | {"text": "Anyone."}).status_code == 409
    assert [version["version"] for version in client.get(path).json()] == [1, 0]


def test_everyone_reads_guidelines_and_only_coordinators_write_them(annotator, assessor):
    for client in map(ApiClient, (annotator, assessor)):
        assert len(client.get("slots/").json()) == 41
        edit = client.send("POST", "guidelines/per:age/", {"replaces": 0, "text": "Mine."})
        new = client.send("POST", "slots/", {"name": "Pets", "entity_type": "PER", "text": "Any."})
        assert (edit.status_code, new.status_code) == (403, 403)


def test_a_surprise_slot_is_filled_pooled_and_then_cannot_go(coordinator, annotator, documents):
    client = ApiClient(coordinator)
    body = {"name": "Firms led", "entity_type": "PER", "text": "Each firm."}
    assert client.send("POST", "slots/", body).json()["name"] == "per:firms_led"
    assert client.send("POST", "slots/", body).status_code == 409
    assert client.send("POST", "slots/", body | {"name": "a\tb/c"}).status_code == 400

    annotator = member_of("trial", annotator.user)
    kit = started_kit(coordinator, annotator)
    assert mark(kit, annotator, "per:firms_led", "Orrery Freight").guideline_version == 1
    finish_kit(kit.pk, actor=annotator)
    run_jobs()
    assert Item.objects.get().slot == "per:firms_led"
    assert client.delete("slots/per:firms_led/").status_code == 409


def test_the_example_slots_are_added_once_and_an_unused_one_can_go(coordinator):
    client = ApiClient(coordinator)
    for _ in range(2):
        assert len(client.send("POST", "slots/examples/").json()) == 4
    assert client.delete("slots/org:products/").status_code == 204
    assert client.delete("slots/per:age/").status_code == 400
    assert len(client.get("slots/").json()) == 44


def test_a_fill_cannot_enter_a_slot_that_is_removed_under_it(coordinator, annotator, documents):
    add_example_slots(actor=coordinator)
    kit = started_kit(coordinator, annotator)
    under_way = member_of("trial", annotator.user)
    remove_slot("per:diseases", actor=coordinator)
    with pytest.raises(Refused, match="has no slot"):
        mark(kit, under_way, "per:diseases", "chairman")
