"""What the server says about itself."""

import sys
from functools import cache
from typing import Any

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from django.views.defaults import server_error

from core.outages import outage_behind
from core.web.api import Api


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def failure(request: HttpRequest) -> HttpResponse:
    """For what no page or API view caught, as when a sign-in cannot save its session."""
    if (error := sys.exception()) and (outage := outage_behind(error)):
        return HttpResponse(f"{outage}\n", "text/plain; charset=utf-8", status=503)
    return server_error(request)


@cache
def openapi_schema() -> dict[str, Any]:
    from drf_spectacular.generators import SchemaGenerator

    return SchemaGenerator().get_schema(public=True)


class SchemaApi(Api):
    permission_classes = ()

    def get(self) -> dict[str, Any]:
        """This API's OpenAPI schema."""
        return openapi_schema()
