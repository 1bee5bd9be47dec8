"""Fifty simulated people, who retry as the desks do. `set_up` and `stored` run on the server."""

import itertools
import json
import time
import uuid

import requests

from annotator.campaigns.models import Campaign, Role
from annotator.fills.models import Fill
from annotator.kits.actions import assign_kits
from benchmarks.installation import ApiSession
from core.jobs.models import Job
from core.people.actions import create_token
from search.corpus.importing import add_documents
from tests.campaigns import DOCUMENTS, FIRST, join, new_campaign, offsets
from tests.pools import add_run, answer

ASSESSORS, ANNOTATORS, ITEMS, FILLS_EACH = 40, 10, 800, 15


def set_up():
    coordinator = new_campaign()
    campaign = coordinator.campaign
    add_documents(campaign.corpus, DOCUMENTS)
    add_run(campaign, "one_1", [answer(campaign, "per:children", f"C{n}") for n in range(ITEMS)])
    annotators = [join(coordinator, f"ann{n}", Role.ANNOTATOR) for n in range(ANNOTATORS)]
    assessors = [join(coordinator, f"ass{n}", Role.ASSESSOR) for n in range(ASSESSORS)]
    assign_kits([(campaign.queries.first(), one.user) for one in annotators], actor=coordinator)
    members = [coordinator, *annotators, *assessors]
    print(json.dumps([create_token("crowd", actor=member.user) for member in members]))


def stored():
    campaign = Campaign.objects.get()
    found = {
        "judgments": sorted(campaign.judgments.values_list("key", flat=True)),
        "fills": sorted(Fill.objects.values_list("key", flat=True)),
        "judged items": campaign.items.exclude(verdict="").count(),
        "open seats": campaign.seats.filter(done=False).count(),
        "documents": campaign.corpus.documents.count(),
        "runs": {run.name: run.responses.count() for run in campaign.runs.all()},
        "unfinished jobs": list(Job.objects.exclude(state="done").values_list("title", "state")),
    }
    print(json.dumps(found))


class Person:
    """Turns to the other web server whenever one does not answer. Any error status is a failure."""

    def __init__(self, addresses, token):
        self.servers = itertools.cycle(
            [ApiSession(f"{address}/api/campaigns/trial/", token) for address in addresses]
        )
        self.api = next(self.servers)
        self.saved, self.served = [], set()

    def call(self, method, path, **body):
        for _ in range(600):
            try:
                return self.api.call(method, path, json=body or None)
            except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                self.api = next(self.servers)
                time.sleep(0.1)
        raise TimeoutError(path)

    def write(self, path, **body):
        key = uuid.uuid4().hex
        result = self.call("POST", path, key=key, **body)
        self.saved.append(key)
        return result

    def assess(self):
        cards = self.call("POST", "queue/", take=1)["cards"]
        while cards:
            self.served.add(cards[0]["item"])
            verdict = "WWCX"[len(self.saved) % 4]
            cards = self.write("judgments/", item=cards[0]["item"], verdict=verdict)["next"][
                "cards"
            ]

    def annotate(self):
        kits = self.call("GET", "kits/")
        kit = f"kits/{(kits['rows'] if isinstance(kits, dict) else kits)[0]['id']}"
        self.call("POST", f"{kit}/start/")
        start, end = offsets(FIRST, "chairman")
        for number in range(FILLS_EACH):
            source = {"docid": FIRST, "start": start, "end": end}
            self.write(f"{kit}/fills/", slot="per:charges", source=source, filler=f"F{number}")
        self.call("POST", f"{kit}/finish/")
