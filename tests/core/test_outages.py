"""A full disk, and a home that cannot be used."""

import errno
import os
import stat

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from benchmarks.installation import Installation
from core.faults import Unavailable
from core.jobs.models import uploads_folder
from search.corpus.importing import add_documents
from search.corpus.indexing import rebuild_index
from search.holdings import index_folder
from search.kb.importing import add_entries
from search.kb.records import Entry
from tests.campaigns import DOCUMENTS, PASSWORD, ApiClient


@pytest.fixture
def full_at(monkeypatch):
    def no_space(*args, **options):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda target: monkeypatch.setattr(target, no_space)


def test_a_failed_upload_gives_its_space_back(coordinator, full_at):
    full_at("core.jobs.models.Job.save")
    answer = ApiClient(coordinator).post("corpus/", {"files": SimpleUploadedFile("a.txt", b"x")})
    assert answer.status_code == 503
    assert not list(uploads_folder().iterdir())


def test_a_failed_rebuild_gives_its_space_back(campaign, documents, full_at):
    before = set(index_folder(campaign.corpus).glob("build-*"))
    full_at("search.engine.schema.entry")
    with pytest.raises(OSError, match="No space"):
        rebuild_index(campaign.corpus)
    assert set(index_folder(campaign.corpus).glob("build-*")) == before


def test_an_import_that_stops_midway_says_what_it_stored(campaign, full_at):
    full_at("search.engine.schema.entry")
    full_at("search.kb.index.indexed")
    with pytest.raises(Unavailable, match=r"disk is full.* stored 2 documents.* again"):
        add_documents(campaign.corpus, DOCUMENTS)
    with pytest.raises(Unavailable, match=r"disk is full.* stored 1 entry.* again"):
        add_entries(campaign.kb, [Entry("E1", "Port Sallow")])


def test_signing_in_names_a_full_disk(coordinator, full_at):
    full_at("django.contrib.sessions.backends.db.SessionStore.save")
    form = {"username": "cora", "password": PASSWORD}
    answer = Client(raise_request_exception=False).post("/sign-in/", form)
    assert answer.status_code == 503
    assert b"disk is full" in answer.content


def test_a_home_is_private_and_an_unusable_one_is_named(tmp_path):
    def refusal(home):
        keywright.environment["KEYWRIGHT_HOME"] = str(home)
        stderr = keywright.attempt("check_worker").stderr
        assert "Traceback" not in stderr
        return stderr

    keywright = Installation(tmp_path / "made by hand")
    database = keywright.home / "keywright.sqlite3"
    assert "No worker" in refusal(keywright.home)
    assert stat.S_IMODE(database.stat().st_mode) == 0o600
    assert f"{database}: File exists" in refusal(database)
    database.write_text("Not a database, but long enough to be taken for one. " * 20)
    assert "database file is damaged" in refusal(keywright.home)
