"""Two faults that users report of other tools, and that no one capability owns."""

from playwright.sync_api import expect

from annotator.campaigns.models import Role
from tests.campaigns import ApiClient, join
from tests.pools import FILLERS, fill_pool, judge

MARKUP = "<b>x</b>"


def test_an_export_has_each_row_once_however_many_gave_or_judged_it(coordinator, campaign):
    pool = fill_pool(campaign)
    for name in ("asa", "bo", "cy"):
        assessor = join(coordinator, name, Role.ASSESSOR)
        for digest in pool.values():
            first = judge(assessor, digest, "W")
            judge(assessor, digest, "C", replaces=first.version)

    key = ApiClient(coordinator).get("key/").content.decode().splitlines()
    assert sorted(line.split("\t")[3] for line in key) == sorted(FILLERS)


def test_an_error_quotes_the_users_text_as_text(browse, worker, coordinator):
    page = browse(coordinator, "scores/subsets/")
    page.locator("[name=name]").fill("mine")
    page.locator("textarea").fill(MARKUP)
    page.locator("main form button.primary").click()
    expect(page.get_by_role("alert")).to_contain_text(MARKUP)

    page.goto("/c/trial/runs/")
    run = {"name": "<i>mine", "mimeType": "text/plain", "buffer": MARKUP.encode()}
    page.locator("[type=file]").set_input_files(run)
    page.get_by_role("button", name="Upload").click()
    expect(page.locator(".faults")).to_contain_text("<i>mine")

    page.goto("/c/%3Cb%3Ex/")
    expect(page.locator("main")).to_contain_text("no campaign named <b>x")
