from playwright.sync_api import expect

from annotator.kbp.runs import read_run
from tests.campaigns import run_jobs
from tests.ordering.conftest import WORLD, pooled, work


def test_a_coordinator_chooses_an_order_stops_and_reads_the_reports(browse, tmp_path):
    boss = pooled("trial")
    run_jobs()
    work(boss, 100)
    page = browse(boss, "order/")
    expect(page.get_by_text("No worker is running")).to_be_visible()
    page.get_by_label("Settles the ranking").check()
    page.get_by_role("button", name="Use this order").click()
    expect(page.get_by_text("The queue will follow")).to_be_visible()
    expect(page.get_by_label("Settles the ranking")).to_be_checked()
    page.get_by_label("Budget, in items").fill("150")
    page.get_by_role("button", name="Save budget").click()
    expect(page.get_by_text("Partial key")).to_be_visible()

    run_jobs()
    page.get_by_role("link", name="Estimates", exact=True).click()
    expect(page.get_by_role("rowheader")).to_have_count(5)
    for tab in ("Orders compared", "Combined run"):
        page.get_by_role("link", name=tab).click()
        page.get_by_role("button", name="Work out").click()
        expect(page.locator(".job")).to_be_visible()
        run_jobs()
        expect(page.get_by_role("table")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the run combined by vote").click()
    download.value.save_as(tmp_path / "run")
    run, warnings = read_run(tmp_path / "run", WORLD.rules, WORLD.queries)
    assert run.responses
    assert not warnings
    page.get_by_role("link", name="Pooling bias").click()
    expect(page.get_by_role("img", name="F1 of each team")).to_be_visible()
