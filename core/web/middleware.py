from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse

Handler = Callable[[HttpRequest], HttpResponse]

MAX_UPLOAD_MB = 4096
MAX_FORM_MB = 1
CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def protect_responses(get_response: Handler) -> Handler:
    """Only our own scripts run, and no licensed text stays in a browser's or a proxy's cache."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_POLICY)
        response.setdefault("Cache-Control", "no-store")
        return response

    return respond


def limit_size(get_response: Handler) -> Handler:
    """Refuse a body by its declared length, before any of it is read. Only the API takes files."""

    def respond(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        limit = MAX_UPLOAD_MB if request.path.startswith("/api/") else MAX_FORM_MB
        if length.isdecimal() and int(length) > limit << 20:
            detail = f"The request is larger than the limit of {limit:,} MB."
            return JsonResponse({"detail": detail, "faults": []}, status=413)
        return get_response(request)

    return respond
