"""An app is a set of capabilities, each a sub-package with its own models, receivers and URLs."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from types import ModuleType

from django.urls import URLPattern, URLResolver, get_resolver


def capability_modules(app: str, module: str) -> list[ModuleType]:
    """Import `app.<capability>.module` for each capability that has one."""
    found = iter_modules(import_module(app).__path__)
    names = [f"{app}.{package.name}.{module}" for package in found if package.ispkg]
    return [import_module(name) for name in names if find_spec(name)]


def routes(group: str, *apps: str) -> list[URLPattern]:
    """The list named `group` from each capability's `urls`."""
    modules = [urls for app in apps for urls in capability_modules(app, "urls")]
    return [route for urls in modules for route in getattr(urls, group, [])]


def named_views(resolver: URLResolver | None = None) -> Iterator[tuple[str, type]]:
    """Each URL's name and the class of its view."""
    for route in (resolver or get_resolver()).url_patterns:
        if isinstance(route, URLResolver):
            yield from named_views(route)
        elif route.name:
            yield route.name, getattr(route.callback, "view_class", object)
