from datetime import timedelta

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from annotator.campaigns.actions import set_roles
from annotator.campaigns.models import Role
from annotator.people.actions import invite
from annotator.people.models import Invitation
from annotator.people.table import Invitee, read_people, table_text
from core.faults import BadInput
from core.people.actions import find_user
from core.people.models import User
from tests.campaigns import PASSWORD, ApiClient, join, new_campaign

ZOE = Invitee("Zoë Quill", "zoe@example.org", [Role.ANNOTATOR, Role.ASSESSOR], "North")
NEW_ACCOUNT = {"username": "zoe", "password": " a long secret "}


def accept(secret, body=NEW_ACCOUNT, client=None):
    return (client or Client()).post(f"/api/join/{secret}/", body, content_type="application/json")


def test_a_link_makes_one_account_with_the_invitees_own_password(coordinator):
    (secret,) = invite([ZOE], actor=coordinator)
    assert secret not in str(Invitation.objects.values().get())

    assert accept(secret, {"username": "zoe", "password": "short"}).status_code == 400
    assert accept(secret).status_code == 200

    member = coordinator.campaign.members.get(user__username="zoe")
    assert (member.roles, member.site, member.user.name) == (ZOE.roles, "North", "Zoë Quill")
    assert member.user.check_password(" a long secret ")
    assert accept(secret, NEW_ACCOUNT | {"username": "again"}).status_code == 404


def test_the_inviter_cannot_choose_where_a_password_reset_goes(coordinator):
    (secret,) = invite([ZOE], actor=coordinator)
    accept(secret)
    assert find_user("zoe").email == ""
    assert invite([ZOE], actor=coordinator) == [None]


def test_a_link_cannot_take_over_an_account(coordinator, annotator):
    (secret,) = invite([ZOE], actor=coordinator)
    assert accept(secret, NEW_ACCOUNT | {"username": "ANNA"}).status_code == 400
    assert Client().post(f"/api/join/{secret}/", NEW_ACCOUNT).status_code == 415
    assert find_user("anna").check_password(PASSWORD)


def test_a_member_who_accepts_keeps_their_roles(coordinator):
    (secret,) = invite([ZOE], actor=coordinator)
    assert accept(secret, {}, ApiClient(coordinator)).status_code == 200
    coordinator.refresh_from_db()
    assert coordinator.roles == list(Role)


def test_a_link_lapses_with_time_and_with_its_makers_role(coordinator):
    other = join(coordinator, "otto", Role.COORDINATOR)
    (orphan,) = invite([ZOE], actor=other)
    set_roles(other.user, [], actor=coordinator)
    assert accept(orphan).status_code == 404

    (old,) = invite([ZOE._replace(email="")], actor=coordinator)
    Invitation.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert accept(old).status_code == 404
    renewed = ApiClient(coordinator).post(f"invitations/{Invitation.objects.last().pk}/").json()
    assert accept(renewed["link"].split("/")[-2]).status_code == 200


def test_a_coordinator_learns_nothing_of_other_campaigns_people(coordinator):
    elsewhere = new_campaign("other")
    join(elsewhere, "quentin", Role.ANNOTATOR)
    client = ApiClient(join(coordinator, "otto", Role.COORDINATOR))

    assert "quentin" not in client.get("/c/trial/people/").text
    real, unreal = (
        client.send("PUT", "people/", {"username": name, "roles": ["assessor"]})
        for name in ("quentin", "nobody")
    )
    assert (real.status_code, real.text.replace("quentin", "nobody")) == (404, unreal.text)
    assert ApiClient(coordinator).get("people/").json()["others"][0]["username"] == "quentin"


@pytest.mark.parametrize(
    "content",
    [
        'name,email,roles,site\nZoë Quill,zoe@example.org,"annotator, assessor",North'.encode(),
        "Staff\r\n\r\nTeam;Role(s);E-mail;Full Name\r\n;;;\r\n"
        "North;Assessor/Annotator;zoe@example.org;Zoë Quill\r\n".encode(),
        "First name\tLast name\tEmail\tAnnotator\tAssessor\tCoordinator\tSite\n"
        "Zoë\tQuill\tzoe@example.org\tx\tYes\t\tNorth\n".encode(),
        "#,Name,Email,Role,Site\n1,Zoë Quill,zoe@example.org,annotator+assessor,North".encode(),
        "Zoë Quill <zoe@example.org>;annotator;assessor;North".encode(),
        "Zoë Quill, zoe@example.org, annotator, assessor, North\n".encode("utf-8-sig"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(content):
    assert read_people(table_text(content, "t.csv"), "t.csv") == [ZOE]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_table_in_another_encoding_is_refused_with_the_remedy(encoding):
    with pytest.raises(BadInput, match="Save it as CSV UTF-8"):
        table_text("name\nZoë".encode(encoding), "t.csv")


def test_an_ambiguous_line_with_no_header_is_refused():
    with pytest.raises(BadInput, match="add a header row"):
        read_people("Quill, Zoë, zoe@example.org", "t.csv", [Role.ASSESSOR])


def test_every_bad_line_of_a_table_is_named():
    text = "name,email,role\nA,a@x.org,boss\nB,b-at-x,assessor\nC,c@x.org,\nD,C@x.org,\n"
    with pytest.raises(BadInput) as refusal:
        read_people(text, "t.csv", [Role.ASSESSOR])
    assert [fault.line for fault in refusal.value.faults] == [2, 3, 5]


def test_add_member_never_changes_a_password(annotator, capsys):
    call_command("add_member", "trial", "anna", "--role", "assessor")
    assert capsys.readouterr().out == "anna is annotator and assessor in trial.\n"
    assert find_user("anna").check_password(PASSWORD)

    call_command("add_member", "trial", "new", "--role", "assessor")
    assert find_user("new").check_password(capsys.readouterr().out.split()[-1])


def test_someone_from_a_pasted_table_joins_in_the_browser(browse, coordinator):
    page = browse(coordinator, "people/")
    page.get_by_label("Paste the cells").fill("Zoë Quill\tzoe@example.org\tcoordinator")
    page.get_by_role("button", name="Make the invitations").click()
    link = page.get_by_label("Link for Zoë Quill").input_value()

    guest = browse(None, link[link.index("/join/") :])
    guest.get_by_label("Choose a user name").fill("zoe")
    guest.get_by_label("Choose a password").fill(PASSWORD)
    guest.get_by_role("button", name="Create the account and join").click()
    guest.get_by_role("navigation").get_by_role("link", name="People").click()
    expect(guest.get_by_role("rowheader", name="Zoë Quill")).to_be_visible()


@pytest.mark.parametrize("administrator", [False, True])
def test_a_link_dies_with_its_makers_account_and_can_be_made_anew(coordinator, administrator):
    (secret,) = invite([ZOE], actor=coordinator)
    User.objects.update(is_active=False, is_superuser=administrator)
    assert accept(secret).status_code == 404

    (fresh,) = invite([ZOE], actor=join(coordinator, "colm", Role.COORDINATOR))
    assert accept(fresh).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_hashing_a_password_holds_up_nobodys_work(coordinator, monkeypatch):
    def hashed(password):
        in_transaction.append(connection.in_atomic_block)
        return make_password(password)

    in_transaction = []
    monkeypatch.setattr("django.contrib.auth.base_user.make_password", hashed)
    accept(*invite([ZOE], actor=coordinator))
    change = {"old_password": PASSWORD, "new_password": "another long secret"}
    ApiClient(coordinator).send("POST", "/api/account/password/", change)
    assert in_transaction == [False, False]
