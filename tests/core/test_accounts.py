import io
import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.management import call_command
from django.db.models import F
from django.test import Client

from core.faults import Refused
from core.people.actions import change_password, change_profile, create_token, create_user
from core.people.models import Token, User
from core.people.single_sign_on import account_for
from tests.campaigns import PASSWORD, ApiClient

NEW = " a new one, with spaces "


def sign_in(username, password):
    return Client().post("/sign-in/", {"username": username, "password": password}).status_code


def test_a_user_name_works_in_any_letter_case(annotator):
    assert sign_in("ANNA", PASSWORD) == 302


def test_guessing_locks_a_user_name_for_a_while_however_it_is_spelled(annotator, assessor):
    for spelling in ["anna", "Anna", " anna", "ＡＮＮＡ", "aNNa"] * 2:
        sign_in(spelling, "a guess")

    assert sign_in("anna", PASSWORD) == 429
    assert sign_in("asa", PASSWORD) == 302

    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=11))
    assert sign_in("anna", PASSWORD) == 302


def test_changing_a_password_needs_the_old_one_and_ends_other_sessions(annotator):
    here, elsewhere = ApiClient(annotator), ApiClient(annotator)
    path = "/api/account/password/"
    for old, new, status in [
        ("wrong", NEW, 400),
        (PASSWORD, "password", 400),
        (PASSWORD, NEW, 204),
    ]:
        body = {"old_password": old, "new_password": new}
        assert here.send("POST", path, body).status_code == status

    assert here.get("/api/account/").status_code == 200
    assert elsewhere.get("/api/account/").status_code == 401
    assert sign_in("anna", NEW) == 302


def choose_password(client, link):
    form = client.get(link, follow=True).request["PATH_INFO"]
    return client.post(form, {"new_password1": NEW, "new_password2": NEW}).status_code


def test_a_reset_link_works_once_and_revokes_tokens(annotator, client):
    program = Client(headers={"Authorization": f"Token {create_token('a', actor=annotator.user)}"})
    printed = io.StringIO()
    call_command("reset_password", "anna", stdout=printed)
    link = printed.getvalue().strip()

    assert program.get("/api/account/").status_code == 200
    assert choose_password(client, link) == 302
    assert program.get("/api/account/").status_code == 401
    assert sign_in("anna", NEW) == 302
    assert b"has been used" in Client().get(link, follow=True).content


def test_a_forgotten_password_is_mailed_about_once(db, client, settings, mailoutbox):
    settings.EMAIL_HOST = "mail.invalid"
    create_user("remy", password=PASSWORD, email="remy@example.org", actor=None)
    for _ in range(3):
        client.post("/reset/", {"email": "Remy@example.org"})

    [mail] = mailoutbox
    assert choose_password(client, re.search(r"http\S+", mail.body)[0]) == 302
    assert sign_in("remy", NEW) == 302


def test_a_token_signs_in_until_it_is_revoked_and_is_not_stored(annotator):
    secret = ApiClient(annotator).send("POST", "/api/account/tokens/", {"label": "script"})
    secret = secret.json()["secret"]
    program = Client(headers={"Authorization": f"Token {secret}"})
    [token] = program.get("/api/account/").json()["tokens"]
    assert secret not in str(list(Token.objects.values()))

    assert program.delete(f"/api/account/tokens/{token['id']}/").status_code == 204
    assert program.get("/api/account/").status_code == 401


def test_nobody_revokes_another_persons_token(annotator, assessor):
    create_token("mine", actor=annotator.user)
    path = f"/api/account/tokens/{Token.objects.get().pk}/"
    assert ApiClient(assessor).delete(path).status_code == 404


def test_an_account_that_is_turned_off_loses_its_session_and_tokens(annotator, client):
    program = Client(headers={"Authorization": f"Token {create_token('t', actor=annotator.user)}"})
    browser = ApiClient(annotator)
    client.force_login(create_user("root", password=None, administrator=True, actor=None))
    off = {"active": False, "administrator": False}
    assert client.put("/api/accounts/anna/", off, "application/json").status_code == 200

    assert program.get("/api/account/").status_code == 401
    assert browser.get("/api/account/").status_code == 401


@pytest.mark.parametrize("headers", [{}, {"X-CSRFToken": "x" * 32, "X-Keywright-User": "0"}])
def test_a_write_from_another_site_or_another_persons_tab_is_not_saved(annotator, headers):
    browser = Client(enforce_csrf_checks=True, headers=headers)
    browser.force_login(annotator.user)
    browser.cookies["csrftoken"] = "x" * 32
    answer = browser.post("/api/account/tokens/", {"label": "x"}, "application/json")
    assert answer.status_code == 401
    assert not Token.objects.exists()


@pytest.mark.parametrize(("chosen", "typed"), [("Élise", "élise"), ("Ĳsbrand", "Ĳsbrand")])
def test_a_user_name_in_any_alphabet_opens_its_one_account(db, chosen, typed):
    create_user(chosen, password=PASSWORD, actor=None)
    assert sign_in(typed, PASSWORD) == 302
    with pytest.raises(Refused, match="is taken"):
        create_user(typed, password=PASSWORD, actor=None)


def test_no_account_has_a_name_that_browsers_drop_from_its_address(db):
    with pytest.raises(Refused, match="dots"):
        create_user("..", password=PASSWORD, actor=None)


def test_a_provider_may_send_null_or_unusable_names(db):
    user = account_for({"iss": "lab", "sub": "7", "name": None, "preferred_username": ".."}, None)
    assert (user.name, user.identity) == ("", "lab 7")


def test_a_change_under_way_does_not_undo_an_administrators(db):
    user = create_user("ida", password=PASSWORD, administrator=True, actor=None)
    User.objects.update(is_active=False, is_superuser=False)
    change_profile("Ida", "", actor=user)
    change_password(NEW, actor=user)
    assert User.objects.values_list("name", "is_active", "is_superuser").get() == ("Ida", 0, 0)
