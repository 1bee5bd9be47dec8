"""How figures are written on every page. None is undefined, never 0."""

from datetime import date, datetime

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from core.web.wire import to_json

register = template.Library()
UNDEFINED = "undefined"


@register.filter
def count(value: float | None) -> str:
    return UNDEFINED if value is None else f"{value:,.0f}"


@register.filter
def percent(value: float | None, places: int = 1) -> str:
    return UNDEFINED if value is None else f"{value:.{places}%}"


@register.filter
def decimal(value: float | None, places: int = 3) -> str:
    return UNDEFINED if value is None else f"{value:.{places}f}"


@register.filter
def duration(seconds: float | None) -> str:
    if seconds is None:
        return UNDEFINED
    if seconds < 60:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes:02} min" if hours else f"{minutes} min"


@register.filter
def day(value: date | str) -> str:
    """A date, or its ISO form, as 4 Jan 2027."""
    value = date.fromisoformat(value) if isinstance(value, str) else value
    return f"{value.day} {value:%b %Y}"


@register.filter
def moment(at: datetime | None) -> str:
    """The page's script rewrites it in the reader's own time zone."""
    if at is None:
        return ""
    in_utc = f"{day(at)}, {at:%H:%M} UTC"
    return format_html('<time datetime="{}">{}</time>', at.isoformat(), in_utc)


@register.simple_tag
def page_data(data: object) -> SafeString:
    """Hands the API's own data to the page's script (`pageData()`), saving it a request."""
    return format_html('<div id="page-data" hidden data-json="{}"></div>', to_json(data).decode())
