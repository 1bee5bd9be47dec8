from dataclasses import dataclass
from datetime import datetime

from core.people import actions
from core.people.models import User
from core.web.api import Api
from core.web.inputs import Input, Name


@dataclass(frozen=True)
class TokenRow:
    id: int
    label: str
    created: datetime


@dataclass(frozen=True)
class Account:
    username: str
    name: str
    administrator: bool
    tokens: list[TokenRow]


def account_of(user: User) -> Account:
    tokens = [
        TokenRow(token.pk, token.label, token.created) for token in user.tokens.order_by("pk")
    ]
    return Account(user.username, user.name, user.is_superuser, tokens)


class NewToken(Input):
    label: Name


@dataclass(frozen=True)
class Secret:
    secret: str


class AccountApi(Api):
    def get(self) -> Account:
        """Who you are, and your tokens."""
        return account_of(self.user)


class TokensApi(Api):
    def post(self, body: NewToken) -> Secret:
        """Create an API token. Its secret is shown only this once."""
        return Secret(actions.create_token(body.label, actor=self.user))


class TokenApi(Api):
    def delete(self, token: int) -> None:
        """Revoke one of your tokens."""
        actions.revoke_token(token, actor=self.user)
