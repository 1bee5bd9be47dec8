"""Writes that the browser still holds when a clock stops or a tab closes."""

from playwright.sync_api import expect

from annotator.kits.clock import pause_kit
from tests.annotate.desk import chips, drag_over, open_desk, press, ready, saved
from tests.annotate.kits import mark, started_kit


def test_several_edits_of_a_fill_outlive_a_pause(browse, coordinator, annotator, documents):
    kit = started_kit(coordinator, annotator)
    mark(kit, annotator, "per:title", "chairman")
    page = open_desk(browse, annotator, kit)
    page.route("**/fills/*/", lambda route: route.abort())
    chips(page, "per:title").click()
    for wording in ("chair", "chairwoman"):
        page.get_by_label("Filler").fill(wording)
        press(page, "Enter")
        expect(chips(page, "per:title")).to_have_text(wording)
    pause_kit(kit.pk, actor=annotator)
    with page.expect_response("**/fills/*/"):
        page.unroute("**/fills/*/")
    page.evaluate("dispatchEvent(new Event('focus'))")
    page.get_by_role("button", name="Resume").click()
    ready(page)
    saved(page)
    assert kit.fills.get().filler == "chairwoman"


def test_finishing_first_sends_what_a_closed_tab_left(browse, coordinator, annotator, documents):
    kit = started_kit(coordinator, annotator)
    page = open_desk(browse, annotator, kit)
    other = page.context.new_page()
    other.goto(page.url)
    ready(other).route("**/fills/", lambda route: route.abort())
    drag_over(other, "chairman")
    press(other, "t")
    expect(other.locator("#saved")).to_contain_text("1 not saved")
    other.close()
    page.locator("#finish").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Finish the kit").click()
    assert [fill.filler for fill in kit.fills.all()] == ["chairman"]
