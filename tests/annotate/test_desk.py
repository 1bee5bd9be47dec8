import pytest
from playwright.sync_api import expect

from annotator.kits.actions import assign_practice, extend_kit
from annotator.kits.clock import finish_kit
from annotator.kits.models import Kit
from tests.annotate.desk import chips, drag_over, fill_slot, open_desk, press, ready, saved
from tests.annotate.kits import mark, started_kit
from tests.campaigns import FIRST, SECOND, join


@pytest.fixture
def kit(browse, coordinator, annotator, documents):
    return started_kit(coordinator, annotator)


@pytest.fixture
def page(browse, annotator, kit):
    return open_desk(browse, annotator, kit)


def test_a_fill_is_made_edited_and_undone_from_the_keyboard(page, kit):
    press(page, "n", "ArrowRight", "g")
    expect(chips(page, "per:age")).to_have_text("52")
    press(page, "Enter")
    page.keyboard.type("53")
    press(page, "Enter")
    expect(page.locator("#editor")).to_contain_text("The text says “52”.")
    press(page, "Delete")
    for shown in (["53"], ["52"], []):
        press(page, "Control+z")
        expect(chips(page, "per:age")).to_have_text(shown)
    saved(page)
    assert (kit.fills.get().removed, kit.fills.get().from_help) == (True, False)


def test_a_filler_can_be_edited_again_after_tabbing_away(page, kit):
    fill_slot(page, "chairman", "t")
    press(page, "Enter")
    for wording in ("chair", "chairwoman"):
        page.keyboard.type(wording)
        press(page, "Tab")
        expect(chips(page, "per:title")).to_have_text(wording)
        saved(page)
        press(page, "Shift+Tab")
    assert kit.fills.get().filler == "chairwoman"


def test_second_answers_duplicates_and_known_fillers_are_noticed(browse, annotator, kit):
    kit.query.known_fillers.create(slot="per:children", text="Odo Varnhagen", source="kb")
    page = open_desk(browse, annotator, kit)
    fill_slot(page, "Tessaly", "3")
    drag_over(page, "arrow")
    page.get_by_role("button", name="City of birth").click()
    expect(chips(page, "per:city_of_birth")).to_have_text("Marrowgate")
    press(page, "Control+z")
    expect(chips(page, "per:city_of_birth")).to_have_text("Tessaly")
    fill_slot(page, "Tessaly", "3")
    expect(page.locator("#toasts")).to_contain_text("already has “Tessaly”")
    fill_slot(page, "Odo", "c")
    expect(page.locator("#editor")).to_contain_text("Already known as “Odo Varnhagen”.")
    press(page, "s", "-")
    saved(page)
    assert [fill.filler for fill in kit.fills.filter(removed=False)] == ["Tessaly", "Odo"]
    assert kit.no_answers.get().slot == "per:spouse"


def test_a_lead_gives_a_fill_whose_justification_spans_two_documents(page, kit):
    press(page, "c", ";")
    expect(page.locator("#document-id")).to_contain_text(SECOND)
    fill_slot(page, "Pim", "c")
    press(page, ",")
    expect(page.locator("#document-id")).to_contain_text(FIRST)
    drag_over(page, "Her sons, Pim Varnhagen")
    press(page, "+")
    expect(page.locator(".cited")).to_have_count(2)
    fill = kit.fills.get()
    assert fill.from_help
    assert [span.docid for span in fill.justification_spans] == [SECOND, FIRST]


def test_text_that_is_no_date_asks_for_one(page, kit):
    drag_over(page, "52")
    press(page, "b")
    page.get_by_label("Date", exact=True).fill("March 1958")
    press(page, "Enter")
    expect(chips(page, "per:date_of_birth")).to_have_text("1958-03-XX")
    assert kit.fills.get().source_text == "52"


def test_the_desk_warns_closes_at_zero_and_opens_with_more_time(page, kit, coordinator):
    def leave(seconds):
        Kit.objects.update(used_seconds=kit.budget_seconds - seconds, beat=None)
        page.evaluate("dispatchEvent(new Event('focus'))")

    leave(59)
    expect(page.locator("#toasts")).to_have_text("One minute left.")
    leave(1)
    expect(page.locator("#cover:visible")).to_contain_text("Time is up")
    assert "Tessaly" not in page.content()
    extend_kit(kit.pk, 600, actor=coordinator)
    page.reload()
    page.get_by_role("button", name="Resume").click()
    ready(page)


def test_practice_shows_the_difference_afterwards(browse, coordinator, annotator, kit):
    mark(kit, annotator, "per:age", "52")
    mark(kit, annotator, "per:title", "chairman")
    mark(kit, annotator, "per:children", "Pim Varnhagen")
    finish_kit(kit.pk, actor=annotator)
    learner = join(coordinator, "lee", "annotator")
    [practice] = assign_practice(kit.pk, [learner.user], actor=coordinator)
    page = browse(learner, "annotate/")
    page.get_by_role("button", name="Start").click()
    for text, key in (("52", "g"), ("Pim", "c"), ("Odo", "s")):
        fill_slot(ready(page), text, key)
    assert page.request.get(f"/api/campaigns/trial/kits/{practice.pk}/summary/").status == 409
    page.get_by_role("button", name="Finish").click()
    page.get_by_role("button", name="Finish the kit").click()
    outcomes = ["Found", "Missed", "Not in the answer", "Worded differently"]
    expect(page.locator("td .badge")).to_have_text(outcomes)


def test_a_new_surprise_slot_reaches_an_open_desk(page, browse, coordinator):
    setup = browse(coordinator, "slots/new/")
    setup.get_by_label("Name", exact=True).fill("Firms led")
    setup.get_by_label("Guideline").fill("Each <b>firm</b>.")
    setup.get_by_role("button", name="Add the slot").click()
    setup.get_by_role("link", name="Firms led").click()
    setup.get_by_role("button", name="Publish version 2").click()
    expect(setup.get_by_role("button", name="Publish version 3")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".slot").last).to_contain_text("Firms led")
    fill_slot(page, "Orrery Freight", "v")
    expect(page.locator("#guideline")).to_contain_text("Each <b>firm</b>.")
    expect(chips(page, "per:firms_led")).to_have_text("Orrery Freight")


def test_the_desk_fits_the_screen_and_its_script_is_under_100_kb(page):
    sizes = page.evaluate(
        """performance.getEntriesByType("resource")
            .filter(({ name }) => name.endsWith(".js")).map((entry) => entry.decodedBodySize)"""
    )
    assert 30_000 < sum(sizes) < 100_000
    expect(page.locator(".slot").last).to_be_in_viewport(ratio=1)
