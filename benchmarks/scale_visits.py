"""The requests that people make of `scale_campaign`. Import this once Django is set up."""

from functools import partial
from typing import Any

from django.db.models import Count

from annotator.campaigns.access import operator
from annotator.campaigns.models import Role
from assessment.ordering.analysis import analyse
from assessment.ordering.ranking import rank_pool
from assessment.pool.models import DISPUTED
from benchmarks.scale_campaign import ANNOTATORS, DOCID, TEXT, join
from benchmarks.stopwatch import Stopwatch
from benchmarks.visitor import Visitor, new_key


class PoolVisitor(Visitor):
    def __init__(self) -> None:
        super().__init__()
        campaign = self.campaign
        judged = campaign.items.filter(verdict="C", standing__assessor__username="first")
        slots = judged.values_list("query__code", "slot").annotate(size=Count("pk"))
        query, slot, _ = slots.order_by("-size", "query")[0]
        item = judged.filter(query__code=query, slot=slot).earliest("pk").digest
        self.values |= {
            **{"query": query, "slot": slot, "item": item, "case": item},
            **{"name": "key.tsv", "docid": DOCID, "run": campaign.runs.earliest("pk").pk},
        }
        self.send("POST", "api-queue")

    def work(self, watch: Stopwatch) -> None:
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
        self.import_files(watch)

    def run_jobs(self, watch: Stopwatch) -> None:
        watch.time("job: order the pool", rank_pool, self.campaign)
        if watch.time("job: estimates", analyse, self.campaign):
            for name in ("api-estimates", "api-pooling-bias", "estimates", "pooling-bias"):
                watch.timings[name] = watch.measure(self.get, name)
