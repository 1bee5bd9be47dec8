import pytest
import requests
from oidc_provider_mock import run_server_in_thread

from core.people.models import User


@pytest.fixture
def provider(db, settings, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    with run_server_in_thread() as server:
        settings.OIDC_ISSUER = f"http://localhost:{server.server_port}"
        settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = "keywright", "a test's secret"
        yield settings.OIDC_ISSUER


def way_back(client, subject, target="/account/"):
    """Where the provider sends the browser once the person has signed in there."""
    authorize = client.get("/sign-in/oidc/", {"next": target}).url
    answer = requests.post(authorize, data={"sub": subject}, allow_redirects=False, timeout=10)
    return answer.headers["Location"]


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
