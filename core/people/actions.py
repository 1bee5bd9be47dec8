"""Accounts and their API tokens."""

import secrets

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction

from core.events import log_event
from core.faults import Missing, Refused
from core.people.models import Token, User, digest_of


def find_user(username: str) -> User | None:
    return User.objects.filter(username__iexact=username).first()


def random_password() -> str:
    return secrets.token_hex(8)


@transaction.atomic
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
    if find_user(username):
        raise Refused(f"The user name {username} is taken.")
    user = User(username=username, name=name, email=email, is_superuser=administrator)
    user.set_password(password)
    try:
        user.clean_fields()
        if password is not None:
            validate_password(password, user)
    except ValidationError as error:
        raise Refused(" ".join(error.messages)) from error
    user.save()
    log_event("user.created", actor, username=username, administrator=administrator)
    return user


@transaction.atomic
def create_first_administrator() -> tuple[str, str] | None:
    """The user name and password of a new administrator, if there was none."""
    if User.objects.filter(is_superuser=True).exists() or find_user("admin"):
        return None
    password = random_password()
    create_user("admin", password=password, administrator=True, actor=None)
    return "admin", password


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
