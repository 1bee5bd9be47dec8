from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth import authenticate, update_session_auth_hash

from core.faults import Refused
from core.paging import Paged, paged
from core.people import actions
from core.people.models import User
from core.web.api import Api
from core.web.inputs import Input, Name, Paging, Password


@dataclass(frozen=True)
class TokenRow:
    id: int
    label: str
    created: datetime


@dataclass(frozen=True)
class Account:
    username: str
    name: str
    email: str
    administrator: bool
    tokens: list[TokenRow]


def account_of(user: User) -> Account:
    tokens = [
        TokenRow(token.pk, token.label, token.created) for token in user.tokens.order_by("pk")
    ]
    return Account(user.username, user.name, user.email, user.is_superuser, tokens)


@dataclass(frozen=True)
class UserRow:
    username: str
    name: str
    active: bool
    administrator: bool
    last_sign_in: datetime | None


def user_row(user: User) -> UserRow:
    return UserRow(user.username, user.name, user.is_active, user.is_superuser, user.last_login)


def user_rows(page: int, *, actor: User) -> Paged[UserRow]:
    actions.require_administrator(actor)
    return paged(User.objects.order_by("username"), page, user_row)


class Profile(Input):
    name: str
    email: str


class PasswordChange(Input):
    old_password: Password
    new_password: Password


class Access(Input):
    active: bool
    administrator: bool


@dataclass(frozen=True)
class ResetLink:
    link: str


class NewToken(Input):
    label: Name


@dataclass(frozen=True)
class Secret:
    secret: str


class AccountApi(Api):
    def get(self) -> Account:
        """Who you are, and your tokens."""
        return account_of(self.user)

    def put(self, body: Profile) -> Account:
        """Change your name and your e-mail address."""
        actions.change_profile(body.name, body.email, actor=self.user)
        return account_of(self.user)


class PasswordApi(Api):
    def post(self, body: PasswordChange) -> None:
        """Change your password. Your other sessions end."""
        request = self.request._request
        # Through `authenticate`, so that guesses here count towards the sign-in limit.
        if not authenticate(request, username=self.user.username, password=body.old_password):
            raise Refused("The old password is not right.")
        actions.change_password(body.new_password, actor=self.user)
        update_session_auth_hash(request, self.user)


class UsersApi(Api):
    def get(self, params: Paging) -> Paged[UserRow]:
        """Every account. For administrators."""
        return user_rows(params.page, actor=self.user)


class UserApi(Api):
    def put(self, username: str, body: Access) -> UserRow:
        """Turn an account on or off, or make it an administrator's. For administrators."""
        return user_row(actions.change_access(username, **body.model_dump(), actor=self.user))


class ResetLinkApi(Api):
    def post(self, username: str) -> ResetLink:
        """Make a link at which the person chooses a new password. For administrators."""
        path = actions.password_reset_path(username, actor=self.user)
        return ResetLink(self.link_to(path))


class TokensApi(Api):
    def post(self, body: NewToken) -> Secret:
        """Create an API token. Its secret is shown only this once."""
        return Secret(actions.create_token(body.label, actor=self.user))


class TokenApi(Api):
    def delete(self, token: int) -> None:
        """Revoke one of your tokens."""
        actions.revoke_token(token, actor=self.user)
