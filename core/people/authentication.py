"""The ways in: a token or a session."""

from typing import Any

from django.contrib.auth import login
from django.http import HttpRequest
from rest_framework.authentication import SessionAuthentication, TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from core.people.models import User, digest_of
from core.prepared import Given, Prepared

_by_token = Prepared(lambda: User.objects.filter(tokens__digest=Given("digest"), is_active=True))


class TokenSignIn(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := _by_token.first(User, digest=digest_of(key)):
            return user, None
        raise AuthenticationFailed("This token is unknown or was revoked.")


class SessionSignIn(SessionAuthentication):
    """Every failure is a 401, on which pages keep their unsaved work and try again."""

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        try:
            signed_in = super().authenticate(request)
        except PermissionDenied as error:
            raise AuthenticationFailed(str(error)) from error
        # Work queued in a tab must not be saved under whoever signed in later in another.
        author = request.headers.get("X-Keywright-User")
        if signed_in and author and author != str(signed_in[0].pk):
            raise AuthenticationFailed("Someone else is now signed in in this browser.")
        return signed_in


def sign_in(request: HttpRequest, user: User) -> None:
    """Start a session for someone who has been vouched for without a password."""
    login(request, user, "django.contrib.auth.backends.ModelBackend")
