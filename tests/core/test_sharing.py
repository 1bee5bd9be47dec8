"""A corpus or a knowledge base that two campaigns use."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.campaigns.access import operator
from annotator.campaigns.actions import create_campaign
from annotator.campaigns.models import Campaign, Role
from core.people.models import User
from search.corpus.documents import new_or_existing_corpus
from tests.campaigns import ApiClient, join, run_jobs

ENTRY = b'{"id": "E1", "name": "Port Sallow", "text": "A port."}'


@pytest.mark.parametrize("path", ["corpus/", "kb/"])
def test_only_a_coordinator_of_both_campaigns_changes_what_they_share(coordinator, path):
    def upload():
        return ApiClient(coordinator).post(path, {"files": SimpleUploadedFile("a.jsonl", ENTRY)})

    other = create_campaign("other", 2013, actor=None).campaign
    assert upload().status_code == 403

    join(operator(other), "cora", Role.COORDINATOR)
    assert upload().status_code == 200
    assert run_jobs().state == "done"


def test_a_campaigns_name_does_not_hand_it_anothers_corpus(coordinator):
    User.objects.update(is_superuser=True)
    body = {"name": coordinator.campaign.corpus.name, "year": 2014}
    assert ApiClient(coordinator).send("POST", "/api/campaigns/", body).status_code == 200

    made = Campaign.objects.get(name=body["name"])
    assert made.corpus != coordinator.campaign.corpus
    assert made.kb != coordinator.campaign.kb


def test_a_campaign_can_use_a_corpus_of_any_name_that_an_import_takes(db):
    with new_or_existing_corpus("LDC/2013") as corpus:
        assert create_campaign("c", 2013, corpus=corpus.name, actor=None).campaign.corpus == corpus
