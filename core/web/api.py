"""The base of every API view. A handler's annotations are its validation and its schema."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.conf import settings
from django.http import HttpResponse, HttpResponseBase
from rest_framework.request import Request
from rest_framework.views import APIView

from core.downloads import Download
from core.people.models import User
from core.web.inputs import arguments_for, refuse_nul
from core.web.wire import JsonRenderer, to_json

METHODS = ("get", "post", "put", "patch", "delete")


def adapted(handler: Callable[..., Any]) -> Callable[..., HttpResponseBase]:
    @wraps(handler)
    def respond(view: "Api", request: Request, **from_path: Any) -> HttpResponseBase:
        arguments = arguments_for(handler, from_path, request.query_params, lambda: request.data)
        result = handler(view, **arguments)
        if result is None:
            return HttpResponse(status=204)
        if isinstance(result, Download):
            return result.response()
        return HttpResponse(to_json(result), "application/json")

    return respond


class Api(APIView):
    """Handlers take `body`, `params` and parts of the path, and return data or a `Download`."""

    http_method_names = [*METHODS, "head"]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        for method in METHODS:
            if method in vars(cls):
                setattr(cls, method, adapted(vars(cls)[method]))

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        refuse_nul(request.path)
        self.admit()

    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple[Any, str]:
        """Each handler has one kind of answer, whatever the Accept header says."""
        return JsonRenderer(), JsonRenderer.media_type

    def admit(self) -> None:
        """Refuse someone who is signed in but has no business here."""

    def link_to(self, path: str) -> str:
        """An address to hand to someone else."""
        return self.request.build_absolute_uri(settings.KEYWRIGHT_URL + path)

    @property
    def user(self) -> User:
        return cast(User, self.request.user)
