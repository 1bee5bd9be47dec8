"""One shape for every error that the API returns."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from rest_framework.response import Response
from rest_framework.views import exception_handler

from core.faults import BadInput, Conflict, Fault, Forbidden, Missing, NotNow, Refused, Unavailable
from core.outages import outage_behind

STATUSES = {Missing: 404, Forbidden: 403, Conflict: 409, Unavailable: 503, Refused: 400}


@dataclass(frozen=True)
class Error:
    detail: str
    faults: list[Fault]


def as_refusal(error: Exception) -> Refused | None:
    if isinstance(error, ObjectDoesNotExist):
        # Django names the exception after the model: Kit.DoesNotExist.
        return Missing(f"There is no such {type(error).__qualname__.split('.')[0].lower()}.")
    return error if isinstance(error, Refused) else outage_behind(error)


def status_of(refusal: Refused) -> int:
    return next(status for kind, status in STATUSES.items() if isinstance(refusal, kind))


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, BadInput):
        return Response(Error("The file was not accepted.", error.faults), status=400)
    if refusal := as_refusal(error):
        headers = {"Retry-After": "2"} if isinstance(refusal, NotNow) else None
        return Response(Error(str(refusal), []), status=status_of(refusal), headers=headers)
    response = exception_handler(error, context)
    if response is not None:
        response.data = Error(str(response.data["detail"]), [])
    return response
