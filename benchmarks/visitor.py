"""Making every request that a campaign can answer. Import this once Django is set up."""

import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from io import StringIO
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.urls import get_resolver, reverse

from annotator.campaigns.access import campaign_named
from annotator.campaigns.views import InCampaign
from assessment.pool.locking import lock_pool
from benchmarks.scale_campaign import CAMPAIGN
from benchmarks.stopwatch import Stopwatch
from core.capabilities import named_views
from core.jobs.runner import run_job
from core.people.models import User
from core.web.inputs import annotations_of

METHODS = ("get", "post", "put", "patch", "delete")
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
        self.sign_in("first")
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

    def sign_in(self, username: str) -> None:
        self.client.force_login(User.objects.get(username=username))

    def get(self, name: str, /, **params: Any) -> Any:
        return self.accepted("GET", name, self.client.get(self.url(name), params))

    def send(self, method: str, name: str, /, **body: Any) -> Any:
        """The answer's JSON, if it has any. The method FORM is a POST as a browser makes it."""
        if method == "GET":
            answer = self.get(name, **body)
        elif method == "FORM":
            answer = self.accepted("POST", name, self.client.post(self.url(name), body))
        else:
            request = getattr(self.client, method.lower())
            answer = self.accepted(method, name, request(self.url(name), body, "application/json"))
        return answer.json() if answer.get("Content-Type") == "application/json" else answer

    def accepted(self, method: str, name: str, answer: Any) -> Any:
        if answer.status_code >= 400:
            raise RuntimeError(f"{name}: {answer.status_code} {answer.content[-500:].decode()}")
        if answer.streaming:
            answer.getvalue()
        self.visited.add(f"{method} {name}")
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
        offered = {
            f"{method.upper()} {name}"
            for name, view in self.views()
            for method in getattr(view, "http_method_names", ())
            # Django's forms take PUT as another word for POST, and sign-out takes no GET.
            if method in METHODS and hasattr(view, method) and (method != "put" or "api-" in name)
        }
        return sorted(offered - self.visited)

    def outdate_caches(self) -> None:
        """As any judgment does."""
        lock_pool(self.campaign)

    def timed(self, watch: Stopwatch, method: str, name: str, /, **body: Any) -> Any:
        """Later steps need each write, so it is made even if it is not to be timed."""
        answers = []
        label = f"{method.replace('FORM', 'POST')} {name}"
        watch.timings[label] = watch.measure(
            lambda: answers.append(self.send(method, name, **body))
        )
        return answers[0]

    def timed_job(self, watch: Stopwatch, name: str, /, **body: Any) -> bool:
        """The request, and then the job that it starts. False if it is not to be timed."""
        if not watch.wants(f"job of {name}"):
            return False
        job = self.values["job"] = self.timed(watch, "FORM", name, **body)["id"]
        watch.time(f"job of {name}", run_job, job)
        ended = self.timed(watch, "GET", "api-job")
        if ended["state"] != "done":
            raise RuntimeError(f"{name}: {ended}")
        return True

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


def upload(name: str, content: str | bytes | None = None) -> SimpleUploadedFile:
    """With no content, the home's file of this name."""
    if content is None:
        content = (settings.KEYWRIGHT_HOME / name).read_bytes()
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def new_key() -> str:
    return uuid.uuid4().hex
