"""Making every request that a campaign can answer. Import this once Django is set up."""

import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from io import StringIO
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.urls import get_resolver, reverse

from annotator.campaigns.access import campaign_named
from annotator.campaigns.views import InCampaign
from assessment.pool.locking import lock_pool
from benchmarks.scale_campaign import CAMPAIGN
from benchmarks.stopwatch import Stopwatch
from core.capabilities import named_views
from core.people.models import User
from core.web.inputs import annotations_of

# These need what the campaign lacks: an identity provider, tagged names, or a job's report.
NEEDS_MORE = {
    *("single-sign-on", "single-sign-on-done", "sign-out", "api-name-sample", "choose-name"),
    *("api-order-curves", "api-combined-runs", "api-kit-summary"),
    *("api-estimates", "api-pooling-bias"),
}
# Choices that take another path through a view than its defaults do.
VARIANTS = {
    "events": {"text": "pooled"},
    "my-judgments": {"text": "john"},
    "responses": {"text": "john"},
    "agreement": {"slot": "per:title"},
    "agreement-disagreements": {"about": "classes"},
    "run-scores": {"by": "genre"},
}


class Visitor(ABC):
    """One person with every role."""

    def __init__(self) -> None:
        self.campaign = campaign_named(CAMPAIGN)
        User.objects.filter(username="first").update(is_superuser=True)
        self.client = Client(headers={"host": "localhost"})
        self.client.force_login(User.objects.get(username="first"))
        self.visited: set[str] = set()
        before, after = self.campaign.releases.order_by("pk").values_list("pk", flat=True)
        # For the parts of paths and the required parameters, by name.
        self.values: dict[str, Any] = {
            **{"campaign": CAMPAIGN, "release": after, "before": before, "after": after},
            "kit": self.campaign.kits.earliest("pk").pk,
        }
        self.get("settings")

    @abstractmethod
    def work(self, watch: Stopwatch) -> None:
        """The writes of the desks. A kit is left running."""

    @abstractmethod
    def run_jobs(self, watch: Stopwatch) -> None:
        """With what shows their results."""

    @abstractmethod
    def coordinate(self, watch: Stopwatch) -> None:
        """The writes and jobs that work on the whole campaign."""

    def url(self, name: str) -> str:
        return reverse(name, kwargs={part: self.values[part] for part in parts_of(name)})

    def get(self, name: str, /, **params: Any) -> Any:
        return self.accepted(name, self.client.get(self.url(name), params))

    def send(self, method: str, name: str, /, **body: Any) -> Any:
        request = getattr(self.client, method.lower())
        answer = self.accepted(name, request(self.url(name), body, "application/json"))
        return answer.json() if answer.content else None

    def accepted(self, name: str, answer: Any) -> Any:
        if answer.status_code >= 400:
            raise RuntimeError(f"{name}: {answer.status_code} {answer.content[-500:].decode()}")
        if answer.streaming:
            answer.getvalue()
        self.visited.add(name)
        return answer

    def views(self) -> Iterator[tuple[str, type]]:
        for name, view in named_views():
            if not issubclass(view, InCampaign) or self.campaign.task in view.tasks:
                yield name, view

    def reads(self) -> Iterator[tuple[str, Callable[[], object]]]:
        """Each GET for which this campaign has something to show."""
        for name, view in self.views():
            if not hasattr(view, "get") or name in NEEDS_MORE:
                continue
            if not set(parts_of(name)) <= set(self.values):
                continue
            params = {key: self.values[key] for key in required(view)}
            read = partial(
                self.get, name, **params or ({"query": "baker"} if name.endswith("-search") else {})
            )
            yield name, read
            if name in VARIANTS:
                yield (
                    f"{name}?{urlencode(VARIANTS[name], safe=':')}",
                    partial(read, **VARIANTS[name]),
                )

    def unvisited(self) -> list[str]:
        return sorted({name for name, _ in self.views()} - self.visited)

    def outdate_caches(self) -> None:
        """As any judgment does."""
        lock_pool(self.campaign)

    def timed(self, watch: Stopwatch, method: str, name: str, /, **body: Any) -> Any:
        """Later steps need each write, so it is made even if it is not to be timed."""
        answers = []
        label = f"{method} {name}"
        watch.timings[label] = watch.measure(
            lambda: answers.append(self.send(method, name, **body))
        )
        return answers[0]

    def import_files(self, watch: Stopwatch) -> None:
        """In this process, so that the commands' hold on the write lock is seen."""
        run = partial(call_command, stdout=StringIO(), stderr=StringIO())
        for command, file in (("import_runs", "late_1"), ("import_key", "key.tsv")):
            path = settings.KEYWRIGHT_HOME / file
            watch.time(f"keywright {command}", run, command, CAMPAIGN, path)


def parts_of(name: str) -> list[str]:
    ways: Any = get_resolver().reverse_dict[name]
    return ways[0][0][1]


def required(view: type) -> list[str]:
    handler = getattr(view, "context", None) or getattr(view, "get")  # noqa: B009
    params = annotations_of(handler).get("params")
    fields = params.model_fields.items() if params else ()
    return [name for name, field in fields if field.is_required()]


def new_key() -> str:
    return uuid.uuid4().hex
