from playwright.sync_api import expect

from annotator.campaigns.models import Role
from annotator.kits.actions import assign_kits
from annotator.kits.clock import finish_kit, start_kit
from tests.campaigns import ApiClient, join


def holders(campaign):
    return sorted(campaign.kits.values_list("query__code", "annotator__username"))


def test_an_overlap_that_cannot_be_met_assigns_nothing(coordinator, annotator):
    client = ApiClient(coordinator)
    refusal = client.send("POST", "assignments/spread/", {"people": ["anna"], "overlap": 2})
    assert "Only 1 can annotate Ilsa Varnhagen" in refusal.json()["detail"]
    assert holders(coordinator.campaign) == []


def test_a_query_that_was_handed_on_does_not_come_back(coordinator, campaign, annotator):
    client = ApiClient(coordinator)
    for name in ("ben", "cy"):
        join(coordinator, name, Role.ANNOTATOR)
    (kit,) = assign_kits([(campaign.queries.first(), annotator.user)], actor=coordinator)
    start_kit(kit.pk, actor=annotator)
    client.send("POST", f"assignments/{kit.pk}/reassign/", {"person": "ben"})

    client.send("POST", "assignments/spread/", {"people": ["anna", "ben", "cy"], "overlap": 2})

    coverage = client.get("assignments/spread/").json()
    assert (coverage["overlaps"], coverage["kits"]) == ({"2": 2}, 4)
    assert ("SF_1", "cy") in holders(campaign)


def test_only_coordinators_manage_kits(annotator):
    body = {"people": ["anna"], "queries": ["SF_1"]}
    assert ApiClient(annotator).send("POST", "assignments/", body).status_code == 403


def test_a_coordinator_spreads_extends_and_reopens(browse, coordinator, campaign, annotator):
    page = browse(coordinator, "assignments/")
    page.get_by_role("button", name="Spread").click()
    page.get_by_role("link", name="Manage Ilsa Varnhagen").click()
    page.get_by_role("button", name="Extend").click()
    expect(page.get_by_text("used of 2 h 30 min")).to_be_visible()

    kit = campaign.kits.first()
    start_kit(kit.pk, actor=annotator)
    finish_kit(kit.pk, actor=annotator)
    page.reload()
    page.get_by_role("button", name="Reopen").click()
    expect(page.locator(".page-head")).to_contain_text("Paused")
    assert holders(campaign) == [("SF_1", "anna"), ("SF_2", "anna")]
