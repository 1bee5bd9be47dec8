"""The requests that people make of `scale_campaign`. Import this once Django is set up."""

import uuid
from collections.abc import Callable, Iterator
from functools import partial
from io import StringIO
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.management import call_command
from django.db.models import Count
from django.test import Client
from django.urls import get_resolver, reverse

from annotator.campaigns.access import campaign_named, operator
from annotator.campaigns.models import Role, Task
from annotator.campaigns.views import InCampaign
from assessment.ordering.analysis import analyse
from assessment.ordering.ranking import rank_pool
from assessment.pool.locking import lock_pool
from assessment.pool.models import DISPUTED
from benchmarks.scale_campaign import ANNOTATORS, CAMPAIGN, DOCID, TEXT, join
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


class Visitor:
    """One person with every role."""

    def __init__(self) -> None:
        self.campaign = campaign = campaign_named(CAMPAIGN)
        User.objects.filter(username="first").update(is_superuser=True)
        self.client = Client(headers={"host": "localhost"})
        self.client.force_login(User.objects.get(username="first"))
        self.visited: set[str] = set()
        judged = campaign.items.filter(verdict="C", standing__assessor__username="first")
        slots = judged.values_list("query__code", "slot").annotate(size=Count("pk"))
        query, slot, _ = slots.order_by("-size", "query")[0]
        item = judged.filter(query__code=query, slot=slot).earliest("pk").digest
        before, after = campaign.releases.order_by("pk").values_list("pk", flat=True)
        # For the parts of paths and the required parameters, by name.
        self.values: dict[str, Any] = {
            **{"campaign": CAMPAIGN, "query": query, "slot": slot, "item": item, "case": item},
            **{"release": after, "before": before, "after": after, "name": "key.tsv"},
            "run": campaign.runs.earliest("pk").pk,
            "kit": campaign.kits.earliest("pk").pk,
            "docid": DOCID,
        }
        self.get("settings")
        self.send("POST", "api-queue")

    def url(self, name: str) -> str:
        return reverse(name, kwargs={part: self.values[part] for part in parts_of(name)})

    def get(self, name: str, **params: Any) -> Any:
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

    def reads(self) -> Iterator[tuple[str, Callable[[], object]]]:
        """Each GET for which this campaign has something to show."""
        for name, view in named_views():
            if issubclass(view, InCampaign) and Task.SLOT_FILLING not in view.tasks:
                continue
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
        return sorted({name for name, _ in named_views()} - self.visited)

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

    def work(self, watch: Stopwatch) -> None:
        """The writes of the desks. A kit is left running."""
        write = partial(self.timed, watch, "POST")
        first, second, *_ = (card["item"] for card in write("api-queue", take=3)["cards"])
        write("api-judgments", key=new_key(), item=first, verdict="C", apart=True)
        write("api-skips", item=second)
        board = self.get("api-board", query=self.values["query"], slot=self.values["slot"]).json()
        write("api-class-labels", item=self.values["item"], version=board["version"], label="New")
        [self.values["kit"]] = write(
            "api-assignments", people=["first"], queries=[self.values["query"]]
        )["kits"]
        write("api-kit-start")
        write("api-kit-heartbeat")
        empty = "per:religion" if self.values["slot"].startswith("per:") else "org:website"
        start = TEXT.index("baker")
        source = {"docid": DOCID, "start": start, "end": start + 4}
        write("api-fills", key=new_key(), slot=self.values["slot"], source=source)
        write("api-no-answer", key=new_key(), slot=empty)
        write("api-kit-pause")
        write("api-kit-start")

    def coordinate(self, watch: Stopwatch) -> None:
        """The writes and jobs that work on the whole pool."""
        self.timed(watch, "POST", "api-kit-finish")
        watch.time("api-kit-summary", self.get, "api-kit-summary")
        self.values["case"] = self.campaign.items.filter(verdict=DISPUTED).earliest("pk").digest
        decision = {"answers": {"verdict": "W"}, "reason": "Not stated.", "key": new_key()}
        arbiter = join("arbiter", operator(self.campaign), Role.COORDINATOR)
        self.client.force_login(arbiter.user)
        writes: list[tuple[str, str, dict[str, Any]]] = [
            ("POST", "api-review-case", decision),
            ("POST", "api-reopen", {}),
            ("POST", "api-extend", {"minutes": 5}),
            ("PATCH", "api-run", {"withdrawn": True}),
            ("PUT", "api-overlap", {"percent": 20}),
            ("PUT", "api-order", {"order": "model"}),
            ("PUT", "api-budget", {"budget": 10**7}),
            ("PUT", "api-gold", {"percent": 5}),
            ("PUT", "api-qualification", {}),
            ("POST", "api-review-samples", {}),
            (
                "POST",
                "api-spread",
                {"people": [f"annotator{n}" for n in range(ANNOTATORS)], "overlap": 4},
            ),
            ("POST", "api-releases", {"name": "third", "accept_gaps": True}),
        ]
        for method, name, body in writes:
            watch.time(f"{method} {name}", partial(self.send, method, name, **body))
        # In this process, so that their hold on the write lock is seen.
        for command, file in (("import_runs", "late_1"), ("import_key", "key.tsv")):
            run = partial(call_command, stdout=StringIO(), stderr=StringIO())
            watch.time(
                f"keywright {command}", run, command, CAMPAIGN, settings.KEYWRIGHT_HOME / file
            )

    def run_jobs(self, watch: Stopwatch) -> None:
        """With what shows their results."""
        watch.time("job: order the pool", rank_pool, self.campaign)
        if watch.time("job: estimates", analyse, self.campaign):
            for name in ("api-estimates", "api-pooling-bias", "estimates", "pooling-bias"):
                watch.timings[name] = watch.measure(self.get, name)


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
