from playwright.sync_api import expect

from tests.pools import item_of, judge_queue


def test_classes_are_merged_split_renamed_and_dragged(
    documents, pool, assessor, coordinator, browse
):
    judge_queue(assessor)
    page = browse(coordinator, "classes/")
    page.get_by_role("link", name="Children").click()
    names, press = page.locator(".group h2"), page.keyboard.press
    expect(names).to_have_text(["Odo Varnhagen", "Pim", "Pim Varnhagen"])
    expect(page.locator(".member").nth(1)).to_contain_text("her elder son")

    press("ArrowRight")
    press("3")
    expect(names).to_have_text(["Odo Varnhagen", "Pim Varnhagen"])
    press("r")
    page.keyboard.type("<i>The elder</i>\n")
    expect(names).to_have_text(["Odo Varnhagen", "<i>The elder</i>"])
    press("n")
    expect(names).to_have_text(["Odo Varnhagen", "Pim", "<i>The elder</i>"])
    press("m")
    press("Enter")
    expect(names).to_have_text(["Odo Varnhagen", "<i>The elder</i>"])

    page.locator(f"[data-item='{pool['Pim']}']").drag_to(names.last)
    expect(page.locator(".group").nth(1).locator(".member")).to_have_count(2)
    assert item_of(pool["Pim"]).answer_class.label == "<i>The elder</i>"
