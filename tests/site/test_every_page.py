from types import SimpleNamespace

from django.apps import apps
from django.db.models import F, TextField, Value
from django.db.models.functions import Concat

from core.web.pages import Page
from tests.needs import node_package
from tests.site.crawl import crawl
from tests.site.routes import all_routes

HOSTILE = """ "'><kw-hostile>"""
USERS_TEXT = {
    "core.User": ["name"],
    "core.Job": ["title", "message"],
    "search.Document": ["title"],
    "annotator.Member": ["site"],
    "annotator.Query": ["name"],
    "annotator.KnownFiller": ["text"],
    "annotator.Fill": ["filler"],
    "assessment.Item": ["filler"],
    "assessment.AnswerClass": ["label"],
    "assessment.Judgment": ["comment"],
    "assessment.Run": ["name", "team"],
    "assessment.Release": ["note"],
}
VIOLATIONS = """async (only) => (await axe.run(only ? { runOnly: only } : {})).violations.map(
  ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`)"""


def test_every_page_is_linked_accessible_and_shows_users_text_as_text(browse, demo):
    axe = (node_package("axe-core") / "axe.min.js").read_text()
    for model, fields in USERS_TEXT.items():
        changes = {
            field: Concat(F(field), Value(HOSTILE), output_field=TextField()) for field in fields
        }
        apps.get_model(model).objects.update(**changes)
    demo["coordinator"].is_superuser = True
    demo["coordinator"].save()

    visits = [(None, ["/sign-in/", "/reset/", "/reset/a/b/", "/join/expired/", "/nothing/"])]
    reached = set()
    for user in demo.values():
        found = crawl(user)
        visits.append((SimpleNamespace(user=user), list(found.values())))
        reached |= {name for name, _ in found}

    faults, shown_as_text = [], 0
    for member, urls in visits:
        page = browse(member, "/healthz")
        for url in urls:
            page.emulate_media(color_scheme="light")
            page.goto(url)
            page.wait_for_timeout(100)
            page.evaluate(axe)
            found = page.evaluate(VIOLATIONS, None)
            page.emulate_media(color_scheme="dark")
            found += page.evaluate(VIOLATIONS, ["color-contrast"])
            if page.locator("kw-hostile").count():
                found.append("users' text became markup")
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                found.append("wider than the window")
            faults += [f"{url} {fault}" for fault in found]
            shown_as_text += "<kw-hostile>" in page.locator("main").inner_text()

    pages = {route.name for route in all_routes() if route.view and issubclass(route.view, Page)}
    # This one only leads on to another.
    faults += [f"no link leads to {name}" for name in pages - reached - {"campaign"}]
    assert not faults, "\n".join(faults)
    assert shown_as_text > 30
