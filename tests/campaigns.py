"""A small fictional campaign, and people to work in it."""

import pytest
from django.test import Client

from annotator.campaigns.actions import create_campaign, set_roles
from annotator.campaigns.models import Role
from annotator.campaigns.queries import add_queries
from annotator.kbp.records import Query
from core.jobs.models import Job
from core.jobs.runner import run_job
from core.people.actions import create_user, find_user

PASSWORD = "only for these tests"


def newswire(docid, *paragraphs):
    body = "".join(f"<P>\n{paragraph}\n</P>\n" for paragraph in paragraphs)
    return f'<DOC id="{docid}" type="story">\n<TEXT>\n{body}</TEXT>\n</DOC>'


DOCUMENTS = {
    "NW_20100301.0001": newswire(
        "NW_20100301.0001",
        "Ilsa Varnhagen, 52, was born in Tessaly. She is chairman of Orrery Freight.",
        "Her sons, Pim Varnhagen and Odo Varnhagen, live in Marrowgate.",
    ),
    "NW_20100412.0002": newswire(
        "NW_20100412.0002",
        "Orrery Freight, based in Marrowgate, was founded on May 4, 1985 by Ilsa Varnhagen.",
        "Pim, her elder son, runs its subsidiary Kelp &amp; Keel.",
    ),
}
FIRST, SECOND = DOCUMENTS


def offsets(docid, text):
    start = DOCUMENTS[docid].index(text)
    return start, start + len(text) - 1


QUERIES = [
    Query("SF_1", "Ilsa Varnhagen", "PER", FIRST, *offsets(FIRST, "Ilsa Varnhagen")),
    Query("SF_2", "Orrery Freight", "ORG", SECOND, *offsets(SECOND, "Orrery Freight")),
]


def join(coordinator, username, *roles, site=""):
    """The member that a person with these roles becomes."""
    user = find_user(username) or create_user(username, password=PASSWORD, actor=None)
    return set_roles(user, roles, site=site, actor=coordinator)


def new_campaign(name="trial", year=2014, queries=QUERIES, **options):
    """Returns its coordinator, whose `campaign` it is."""
    coordinator = join(create_campaign(name, year, actor=None, **options), "cora", Role.COORDINATOR)
    add_queries(queries, actor=coordinator)
    return coordinator


def run_jobs():
    """Do a worker's work, until no job waits. Returns the last job that left a row."""
    while waiting := Job.objects.filter(state="queued").order_by("pk").first():
        run_job(waiting.pk)
    return Job.objects.order_by("pk").last()


class ApiClient(Client):
    """Signed in as a member. A path with no leading slash is under their campaign's API."""

    def __init__(self, member):
        super().__init__()
        self.force_login(member.user)
        self.root = f"/api/campaigns/{member.campaign.name}/"

    def generic(self, method, path, *args, **options):
        path = path if path.startswith("/") else self.root + path
        return super().generic(method, path, *args, **options)

    def send(self, method, path, body=None):
        return getattr(self, method.lower())(path, body or {}, content_type="application/json")


@pytest.fixture
def coordinator(db):
    return new_campaign()


@pytest.fixture
def campaign(coordinator):
    return coordinator.campaign


@pytest.fixture
def documents(campaign):
    from search.corpus.importing import add_documents

    add_documents(campaign.corpus, DOCUMENTS)
    return DOCUMENTS


@pytest.fixture
def annotator(coordinator):
    return join(coordinator, "anna", Role.ANNOTATOR)


@pytest.fixture
def assessor(coordinator):
    return join(coordinator, "asa", Role.ASSESSOR)
