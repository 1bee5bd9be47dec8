from playwright.sync_api import expect

from tests.agreement.panels import assessors
from tests.pools import fill_pool, item_of, judge, judge_queue


def test_from_a_sample_to_a_figure_to_a_decision(browse, coordinator, campaign, documents):
    digests = fill_pool(campaign)
    ada, ben = assessors(coordinator, "ada", "ben")
    judge_queue(ada)
    page = browse(coordinator, "review/samples/")
    page.get_by_label("Percent").fill("100")
    page.get_by_role("button", name="Draw").click()
    expect(page.get_by_role("row", name="Random")).to_contain_text("0 of 8")
    judge(ben, digests["Pim"], "X", comment="<b>Half</b> a name")
    judge(ben, digests["52"], "W")

    page.get_by_role("link", name="Agreement").click()
    page.locator(".matrix a[href*='said=C&replied=X']").click()
    page.get_by_role("link", name="Pim").click()
    expect(page.get_by_label("What each said")).to_contain_text("<b>Half</b> a name")
    expect(page.locator("mark.filler")).to_have_text("Pim")
    page.get_by_label("the same as").select_option(label="Pim Varnhagen")
    page.get_by_label("Error category").select_option(label="Extent of the filler")
    page.get_by_role("heading", name="Decide").click()
    page.keyboard.press("c")
    page.keyboard.type("Just a first name, which is enough.\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("52")
    expect(page.locator("mark.filler")).to_have_text("52")
    page.keyboard.press("w")
    page.keyboard.type("Another person's age.\n")
    expect(page.get_by_text("Nothing waits for a decision.")).to_be_visible()

    page.get_by_role("link", name="Decided").click()
    expect(page.get_by_role("row", name="Pim")).to_contain_text("Extent of the filler")
    expect(page.get_by_role("row", name="Pim")).to_contain_text("cora: Just a first name")
    assert item_of(digests["Pim"]).answer_class == item_of(digests["Pim Varnhagen"]).answer_class
    assert item_of(digests["52"]).verdict == "W"
