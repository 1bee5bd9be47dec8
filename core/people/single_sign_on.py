"""Signing in through an OpenID Connect provider."""

import logging
import re
import secrets
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from core.events import log_event
from core.faults import Refused
from core.people.actions import create_user, find_user
from core.people.authentication import sign_in
from core.people.models import User

logger = logging.getLogger(__name__)


@cache
def provider_at(issuer: str) -> Any:
    from authlib.integrations.django_client import OAuth

    return OAuth().register(
        "provider",
        client_id=settings.OIDC_CLIENT_ID,
        client_secret=settings.OIDC_CLIENT_SECRET,
        server_metadata_url=f"{issuer}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid profile",
            "code_challenge_method": "S256",
            "default_timeout": 10,
        },
    )


def with_provider(view: Callable[..., HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    @require_safe
    @wraps(view)
    def respond(request: HttpRequest) -> HttpResponse:
        if not settings.OIDC_ISSUER:
            raise Http404
        from authlib.common.errors import AuthlibBaseError
        from joserfc.errors import JoseError
        from requests import RequestException

        try:
            return view(request, provider_at(settings.OIDC_ISSUER))
        except (AuthlibBaseError, JoseError, RequestException) as error:
            logger.warning("Single sign-on failed: %r", error)
            reason = "Single sign-on did not complete. Try again; the server's log has the cause."
        except Refused as refusal:
            reason = str(refusal)
        return render(request, "refused.html", {"reason": reason}, status=403)

    return respond


@with_provider
def begin(request: HttpRequest, provider: Any) -> HttpResponse:
    target = request.GET.get("next", "")
    is_ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, None)
    request.session["after_sign_on"] = target if is_ours else "/"
    callback = settings.KEYWRIGHT_URL + reverse("single-sign-on-done")
    return provider.authorize_redirect(request, request.build_absolute_uri(callback))


@with_provider
def complete(request: HttpRequest, provider: Any) -> HttpResponse:
    claims = provider.authorize_access_token(request).get("userinfo")
    if not claims:
        raise Refused("The provider did not say who you are.")
    target = request.session.pop("after_sign_on", "/")
    user = account_for(claims, request.user if isinstance(request.user, User) else None)
    sign_in(request, user)
    return redirect(target)


@transaction.atomic
def account_for(claims: dict[str, Any], signed_in: User | None) -> User:
    """A new identity joins the account that is signed in, or gets one with no roles."""
    identity = f"{claims['iss']} {claims['sub']}"
    user = User.objects.filter(identity=identity).first()
    if not user:
        user = signed_in if signed_in and not signed_in.identity else new_account(claims)
        user.identity = identity
        user.save(update_fields=["identity"])
        log_event("user.identity_connected", user)
    if not user.is_active:
        raise Refused("This account has been turned off.")
    return user


def new_account(claims: dict[str, Any]) -> User:
    wanted = User.normalize_username(claims.get("preferred_username") or claims["sub"])
    username = re.sub(r"[^\w.@+-]", "", wanted)[:100]
    if not username.strip(".") or find_user(username):
        username += f"-{secrets.token_hex(3)}"
    return create_user(username, password=None, name=(claims.get("name") or "")[:150], actor=None)
