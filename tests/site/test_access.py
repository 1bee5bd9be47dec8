from django.test import Client

from annotator.campaigns.actions import create_campaign
from annotator.campaigns.models import Campaign, Role, Task
from core.events import Event
from core.jobs.models import Job
from core.people.actions import create_user
from tests.campaigns import join
from tests.site.allowed import ALLOWED
from tests.site.routes import all_routes

ALLOWED_ON = {name: who.split() for who, names in ALLOWED.items() for name in names.split()}


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def ask(client, method, url):
    if method == "get":
        return client.get(url)
    valid_anywhere = '{"active": true, "administrator": true}' if "/accounts/" in url else "{}"
    return client.generic(method, url, valid_anywhere, "application/json")


def test_every_url_is_open_to_its_roles_and_to_nobody_else(db):
    routes = list(all_routes())
    assert sorted(route.name for route in routes) == sorted(ALLOWED_ON)
    clients = {}
    for task in Task:
        coordinator = create_campaign(task, 2013, task=task, actor=None)
        clients |= {role: client_of(join(coordinator, role, role).user) for role in Role}
        clients["former member"] = client_of(join(coordinator, "former").user)
    elsewhere = create_campaign("elsewhere", 2013, actor=None)
    clients["outsider"] = client_of(join(elsewhere, "outsider", *Role).user)
    clients["administrator"] = client_of(
        create_user("root", password=None, administrator=True, actor=None)
    )

    for route in routes:
        allowed = ALLOWED_ON[route.name]
        url = route.url(campaign=getattr(route.view, "tasks", [""])[0])
        for method in route.methods:
            anonymous = ask(Client(), method, url)
            turned_away = anonymous.status_code == 401 or "/sign-in/?next" in anonymous.get(
                "Location", ""
            )
            assert turned_away != (allowed == ["anyone"]), (method, url)
            if allowed == ["anyone"]:
                continue
            for who, client in clients.items():
                events = Event.objects.count()
                status = ask(client, method, url).status_code
                role = (
                    "coordinator" if who == "administrator" and "campaign" in route.parts else who
                )
                if role in allowed or allowed == ["signed-in"]:
                    assert status in (200, 204, 302, 400, 404, 409), (who, method, url, status)
                else:
                    hidden = who in ("outsider", "former member") and "campaign" in route.parts
                    assert status == (404 if hidden else 403), (who, method, url, status)
                    assert Event.objects.count() == events


def test_another_campaigns_things_cannot_be_reached_through_ones_own(demo):
    theirs = Campaign.objects.get(name="demo")
    job = Job.objects.create(title="Theirs", scope=theirs.pk, state="done")
    digest = theirs.items.exclude(verdict="").first().digest
    things = {
        "kit": theirs.kits.first().pk,
        "run": theirs.runs.first().pk,
        "release": theirs.releases.first().pk,
        "job": job.pk,
        "item": digest,
        "case": digest,
    }
    clients = {}
    for task in Task:
        own = create_campaign(task, 2014, task=task, actor=None)
        clients[task] = client_of(join(own, "outsider", *Role).user)
    events = Event.objects.count()

    tried = set()
    for route in all_routes():
        for task in getattr(route.view, "tasks", []) if things.keys() & route.parts else []:
            for method in route.methods:
                url = route.url(campaign=task, **things)
                status = ask(clients[task], method, url).status_code
                assert status == 404 or (status == 400 and method != "get"), (method, url, status)
                tried |= set(route.parts)
    assert tried >= things.keys()
    assert Event.objects.count() == events
