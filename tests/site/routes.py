"""Every URL that the site has."""

import re
from typing import NamedTuple

from django.urls import URLResolver, get_resolver

METHODS = ("get", "post", "put", "patch", "delete")


class Route(NamedTuple):
    name: str
    pattern: str
    view: type | None

    @property
    def methods(self):
        return [name for name in METHODS if hasattr(self.view, name)] if self.view else ["get"]

    @property
    def parts(self):
        return re.findall(r"<(?:\w+:)?(\w+)>", self.pattern)

    def url(self, **values):
        """A part that is not given names something that does not exist."""
        return re.sub(
            r"<(?:\w+:)?(\w+)>", lambda part: str(values.get(part[1], 99999)), self.pattern
        )


def all_routes(resolver=None, prefix="/"):
    for entry in (resolver or get_resolver()).url_patterns:
        pattern = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from all_routes(entry, pattern)
        else:
            yield Route(entry.name, pattern, getattr(entry.callback, "view_class", None))
