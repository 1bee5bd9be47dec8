"""The base of every page. Pages only read: their forms and scripts write through the API."""

from typing import Any, cast

from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views import View

from core.people.models import User
from core.web.errors import as_refusal, status_of
from core.web.inputs import arguments_for, refuse_nul

Context = dict[str, Any]


class Page(LoginRequiredMixin, View):
    """Define `context`, with arguments as an API handler's. It may return a redirect instead."""

    template: str
    context: Any = staticmethod(lambda: {})

    def get(self, request: HttpRequest, **from_path: Any) -> HttpResponse:
        # Scripts read this token from its cookie.
        get_token(request)
        try:
            refuse_nul(request.path)
            self.admit()
            arguments = arguments_for(type(self).context, from_path, request.GET)
            result = self.context(**arguments)
        except Exception as error:
            if not (refusal := as_refusal(error)):
                raise
            return render(request, "refused.html", {"reason": refusal}, status=status_of(refusal))
        if isinstance(result, HttpResponse):
            return result
        return render(request, self.template, self.frame() | arguments | result)

    def admit(self) -> None:
        """Refuse someone who is signed in but has no business here."""

    def frame(self) -> Context:
        """What the layout around the page needs."""
        return {}

    @property
    def user(self) -> User:
        return cast(User, self.request.user)
