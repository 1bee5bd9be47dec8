"""Finding every page by following links, as each role."""

from urllib.parse import urldefrag, urljoin, urlsplit

from django.test import Client
from django.urls import resolve
from lxml import html

TRIES_OF_A_ROUTE = 3


def crawl(user):
    """One address of each template that this person can reach. Every link must lead somewhere."""
    client = Client()
    client.force_login(user)
    waiting, tried, found = ["/"], {}, {}
    while waiting:
        url = waiting.pop(0)
        route = resolve(urlsplit(url).path)
        earlier = tried.setdefault((route.url_name, route.kwargs.get("campaign")), set())
        if url in earlier or len(earlier) == TRIES_OF_A_ROUTE:
            continue
        earlier.add(url)
        answer = client.get(url)
        assert answer.status_code in (200, 302), (user.username, url, answer.status_code)
        if answer.status_code == 302:
            waiting.append(answer.url)
        elif not url.startswith("/api/"):
            page = next((one.name for one in answer.templates if one.name), "")
            found.setdefault((route.url_name, page), url)
            # A desk's script completes the links in the part that starts hidden.
            shown = "//a[not(ancestor-or-self::*[@hidden])]/@href"
            links = html.fromstring(answer.content.decode()).xpath(shown)
            waiting += [urldefrag(urljoin(url, link)).url for link in links]
    return found
