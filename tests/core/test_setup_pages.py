from playwright.sync_api import expect

from annotator.campaigns.models import Campaign
from annotator.kbp.queries import write_queries
from annotator.kbp.rules import rules_for
from core.people.actions import create_user
from tests.campaigns import PASSWORD, QUERIES


def test_an_administrator_creates_a_campaign_and_mends_a_bad_upload(browse, worker, tmp_path):
    create_user("root", password=PASSWORD, administrator=True, actor=None)
    page = browse(None, "/")
    page.get_by_label("User name").fill("root")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_label("Name").fill("Spring 27")
    page.get_by_role("button", name="Create the campaign").click()
    page.get_by_role("navigation").get_by_role("link", name="Queries", exact=True).click()

    xml = write_queries(QUERIES, rules_for(2014))
    for content, outcome in [
        (xml.replace("ORG", "<b>"), "mine.xml, line"),
        (xml, "Added 2 queries."),
    ]:
        (tmp_path / "mine.xml").write_text(content)
        page.get_by_label("Query files").set_input_files(tmp_path / "mine.xml")
        page.get_by_role("button", name="Upload").click()
        expect(page.locator(".job").first).to_contain_text(outcome)
    assert Campaign.objects.get(name="Spring 27").queries.count() == 2


def test_a_form_whose_script_has_not_come_puts_nothing_in_the_address(browse, coordinator):
    page = browse(coordinator, "settings/")
    page.route("**/*.js", lambda route: route.abort())
    page.goto("/account/")
    page.get_by_label("Label").fill("secret")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.get_by_role("button", name="Create a token").click()
    page.wait_for_timeout(300)
    assert not [url for url in (*asked, page.url) if "secret" in url]
    expect(page.get_by_label("Label")).to_have_value("secret")
