import shutil
import subprocess
from pathlib import Path

import pytest
import requests

from core.people.models import User
from tests.needs import need, node_package


@pytest.fixture(scope="module")
def issuer():
    node_package("oidc-provider")
    command = [need(shutil.which("node"), "Node.js"), Path(__file__).with_name("oidc_provider.js")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield next(line.strip() for line in server.stdout if line.startswith("http"))
        server.kill()


@pytest.fixture
def provider(db, settings, issuer):
    settings.OIDC_ISSUER = issuer
    settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = "keywright", "only-for-tests"


def way_back(client, subject, target="/account/"):
    """Where the provider sends the browser once the person has signed in there."""
    url = client.get("/sign-in/oidc/", {"next": target}).url
    forms = [{"prompt": "login", "login": subject}, {"prompt": "consent"}]
    with requests.Session() as browser:
        while not url.startswith("http://testserver"):
            form = forms.pop(0) if "/interaction/" in url else None
            answer = browser.request(
                "POST" if form else "GET", url, data=form, allow_redirects=False
            )
            url = answer.next.url
    return url


def test_a_first_sign_on_makes_an_account_with_no_access_and_the_next_finds_it(provider, client):
    for _ in range(2):
        client.logout()
        assert client.get(way_back(client, "remy")).url == "/account/"
        assert client.get("/api/account/").json()["username"] == "remy"

    assert User.objects.count() == 1
    assert client.get("/api/campaigns/").json() == []


def test_a_matching_name_does_not_open_someone_elses_account(provider, client, coordinator):
    client.get(way_back(client, "cora"))
    assert client.get("/api/account/").json()["username"].startswith("cora-")


def test_someone_signed_in_connects_the_identity_to_their_account(provider, client, coordinator):
    client.force_login(coordinator.user)
    client.get(way_back(client, "c-1041"))
    client.logout()

    client.get(way_back(client, "c-1041"))
    assert client.get("/api/account/").json()["username"] == "cora"


def test_an_answer_meant_for_another_browser_is_refused(provider, client):
    link = way_back(client, "remy")
    assert type(client)().get(link).status_code == 403
    assert not User.objects.exists()


def test_sign_on_never_leads_off_the_site(provider, client):
    assert client.get(way_back(client, "remy", "//elsewhere.invalid/")).url == "/"
