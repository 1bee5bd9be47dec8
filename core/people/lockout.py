import unicodedata

from django.http import HttpRequest


def attempted_username(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Every spelling that opens one account shares that account's count of failed sign-ins."""
    typed = (credentials or request.POST).get("username") or ""
    return unicodedata.normalize("NFKC", typed).strip().upper().replace("\0", "")[:150]
