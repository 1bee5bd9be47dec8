"""Accounts and their API tokens."""

import secrets

from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from core.events import log_event
from core.faults import Forbidden, Missing, Refused
from core.letter_case import in_any_case
from core.people.models import Token, User, digest_of


def find_user(username: str) -> User | None:
    return User.objects.filter(in_any_case("username", User.normalize_username(username))).first()


def user_named(username: str) -> User:
    if user := find_user(username):
        return user
    raise Missing(f"There is no account named {username}.")


def require_administrator(actor: User | None) -> None:
    """The command line, which has no user, may do anything."""
    if actor and not actor.is_superuser:
        raise Forbidden("This is for administrators.")


def check_account(user: User, new_password: str | None = None) -> None:
    try:
        user.clean_fields()
        if new_password is not None:
            validate_password(new_password, user)
    except ValidationError as error:
        raise Refused(" ".join(error.messages)) from error


def random_password() -> str:
    return secrets.token_hex(8)


def new_user(
    username: str,
    password: str | None,
    name: str = "",
    email: str = "",
    administrator: bool = False,
) -> User:
    """Checked and unsaved. Hashing is slow, so this comes before any transaction."""
    # The sign-in form does the same to what is typed.
    username = User.normalize_username(username)
    if username in (".", ".."):
        raise Refused("A user name needs more than dots.")
    user = User(username=username, name=name, email=email, is_superuser=administrator)
    user.set_password(password)
    check_account(user, password)
    return user


@transaction.atomic
def add_user(user: User, *, actor: User | None) -> User:
    taken = Refused(f"The user name {user.username} is taken.")
    if find_user(user.username):
        raise taken
    try:
        user.save()
    except IntegrityError:
        raise taken from None
    log_event("user.created", actor, username=user.username, administrator=user.is_superuser)
    return user


def create_user(
    username: str,
    *,
    password: str | None,
    name: str = "",
    email: str = "",
    administrator: bool = False,
    actor: User | None,
) -> User:
    """With no password, the account cannot sign in until one is set."""
    return add_user(new_user(username, password, name, email, administrator), actor=actor)


@transaction.atomic
def create_first_administrator() -> tuple[str, str] | None:
    """The user name and password of a new administrator, if there was none."""
    if User.objects.filter(is_superuser=True).exists() or find_user("admin"):
        return None
    password = random_password()
    create_user("admin", password=password, administrator=True, actor=None)
    return "admin", password


@transaction.atomic
def change_profile(name: str, email: str, *, actor: User) -> None:
    actor.name, actor.email = name, email
    check_account(actor)
    actor.save(update_fields=["name", "email"])
    log_event("user.profile_changed", actor)


def change_password(new_password: str, *, actor: User) -> None:
    """Ends the person's other sessions. The caller has checked the old password."""
    actor.set_password(new_password)
    check_account(actor, new_password)
    with transaction.atomic():
        actor.save(update_fields=["password"])
        log_event("user.password_changed", actor)


def password_reset_path(username: str, *, actor: User | None) -> str:
    """Where the person can choose a new password, once, within three days."""
    require_administrator(actor)
    user = user_named(username)
    log_event("user.reset_offered", actor, username=user.username)
    who = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[who, default_token_generator.make_token(user)])


@transaction.atomic
def change_access(username: str, *, active: bool, administrator: bool, actor: User) -> User:
    require_administrator(actor)
    user = user_named(username)
    if user == actor:
        raise Refused("You cannot change your own access. Another administrator can.")
    user.is_active, user.is_superuser = active, administrator
    user.save(update_fields=["is_active", "is_superuser"])
    log_event(
        "user.access_changed", actor, username=username, active=active, administrator=administrator
    )
    return user


@transaction.atomic
def create_token(label: str, *, actor: User) -> str:
    secret = secrets.token_hex(24)
    Token.objects.create(user=actor, label=label, digest=digest_of(secret))
    log_event("token.created", actor, label=label)
    return secret


@transaction.atomic
def revoke_token(token_id: int, *, actor: User) -> None:
    if not actor.tokens.filter(pk=token_id).delete()[0]:
        raise Missing("You have no such token.")
    log_event("token.revoked", actor, token=token_id)


@transaction.atomic
def revoke_all_tokens(*, actor: User) -> None:
    """With a password's reset, since whoever had the old one may have made a token."""
    for token_id in actor.tokens.values_list("pk", flat=True):
        revoke_token(token_id, actor=actor)
