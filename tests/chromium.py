"""Real pages in a real browser."""

import shutil
import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect, sync_playwright

from core.jobs.models import Worker
from tests.campaigns import run_jobs
from tests.needs import need

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = need(next(filter(None, map(shutil.which, names)), None), "Chromium on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def worker(transactional_db):
    """A thread that runs jobs as they are queued."""
    stop = threading.Event()

    def work():
        while not stop.wait(0.1):
            run_jobs()
        connection.close()

    Worker.objects.create(name="tests", seen=timezone.now() + timedelta(hours=1))
    thread = threading.Thread(target=work)
    thread.start()
    yield
    stop.set()
    thread.join()


@pytest.fixture
def browse(chromium, live_server, transactional_db):
    """`browse(member, path)` is a page signed in as them, at a path under their campaign.

    A script error or a breach of the content policy fails the test.
    """
    contexts, errors = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(member, path="", **options):
        options = {"viewport": {"width": 1366, "height": 768}} | options
        context = chromium.new_context(base_url=live_server.url, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", note)
        if member:
            client = Client()
            client.force_login(member.user)
            session = client.cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.goto(path if path.startswith("/") else f"/c/{member.campaign.name}/{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
