from types import SimpleNamespace
from urllib.parse import urlsplit

from django.apps import apps
from django.db.models import F, TextField, Value
from django.db.models.functions import Concat
from django.urls import resolve, reverse

from annotator.campaigns.access import member_of
from annotator.campaigns.models import Role
from annotator.kits.actions import assign_kits
from annotator.kits.clock import start_kit
from annotator.people.actions import invite
from annotator.people.table import Invitee
from core.web.pages import Page
from tests.campaigns import join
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


def behind_forms(demo):
    """The pages that a button leads to, and not a link."""
    coordinator = member_of("demo", demo["coordinator"])
    first, second = coordinator.campaign.releases.values_list("pk", flat=True)
    yield coordinator, f"/c/demo/releases/compare/?before={first}&after={second}"
    [secret] = invite([Invitee(HOSTILE, "", [Role.ASSESSOR], "")], actor=coordinator)
    yield None, f"/join/{secret}/"
    yield join(coordinator, "newcomer", Role.ASSESSOR), "/c/demo/assess/test/"
    for name, desk in [("demo", "fill-desk"), ("demo-linking", "link-desk")]:
        coordinator = member_of(name, demo["coordinator"])
        annotator = join(coordinator, f"at-the-{desk}", Role.ANNOTATOR)
        [kit] = assign_kits(
            [(coordinator.campaign.queries.first(), annotator.user)], actor=coordinator
        )
        start_kit(kit.pk, actor=annotator)
        yield annotator, reverse(desk, args=[name, kit.pk])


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

    for member, url in behind_forms(demo):
        visits.append((member, [url]))
        reached.add(resolve(urlsplit(url).path).url_name)

    faults, shown_as_text = [], 0
    for member, urls in visits:
        page = browse(member, "/healthz")
        for url in urls:
            page.emulate_media(color_scheme="light")
            page.goto(url, wait_until="networkidle" if len(urls) == 1 else "load")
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
