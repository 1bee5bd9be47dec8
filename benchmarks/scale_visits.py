"""The requests that people make of `scale_campaign`. Import this once Django is set up."""

from functools import partial

from django.db.models import Count

from annotator.campaigns.access import operator
from annotator.campaigns.models import Role
from assessment.ordering.ranking import rank_pool
from assessment.pool.models import DISPUTED
from benchmarks.scale_campaign import ANNOTATORS, CAMPAIGN, DOCID, TEXT, join
from benchmarks.stopwatch import Stopwatch
from benchmarks.visitor import Visitor, new_key, upload

# The endpoints that start a job and give its report, with what else shows it.
REPORTS = {
    "api-estimates": ("api-pooling-bias", "estimates", "pooling-bias"),
    "api-order-curves": ("order-curves",),
    "api-combined-runs": ("api-combined-run-file", "combined-runs"),
}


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
        write, item = partial(self.timed, watch, "POST"), self.values["item"]
        first, second, *_ = (card["item"] for card in write("api-queue", take=3)["cards"])
        write("api-judgments", key=new_key(), item=first, verdict="C", apart=True)
        write("api-class-matches", item=first, rival=None)
        write("api-skips", item=second)
        self.timed(watch, "DELETE", "api-skips")
        write("api-class-labels", item=item, version=self.board_version(), label="New")
        write("api-class-moves", items=[item], to=None, version=self.board_version())
        write("api-class-confirmations", item=item, version=self.board_version())
        [self.values["kit"]] = write(
            "api-assignments", people=["first"], queries=[self.values["query"]]
        )["kits"]
        write("api-kit-start")
        write("api-kit-heartbeat")
        empty = "per:religion" if self.values["slot"].startswith("per:") else "org:website"
        start = TEXT.index("baker")
        source = {"docid": DOCID, "start": start, "end": start + 4}
        fill = write("api-fills", key=new_key(), slot=self.values["slot"], source=source)
        self.values["fill"] = fill["key"]
        self.timed(
            watch, "PATCH", "api-fill", key=new_key(), version=fill["version"], filler="Baker"
        )
        write("api-no-answer", key=new_key(), slot=empty)
        write("api-kit-pause")
        write("api-kit-start")

    def board_version(self) -> str:
        board = self.get("api-board", query=self.values["query"], slot=self.values["slot"])
        return board.json()["version"]

    def coordinate(self, watch: Stopwatch) -> None:
        write, values = partial(self.timed, watch), self.values
        write("POST", "api-kit-finish")
        watch.time("api-kit-summary", self.get, "api-kit-summary")
        join("arbiter", operator(self.campaign), Role.COORDINATOR)
        self.sign_in("arbiter")
        values["case"] = self.campaign.items.filter(verdict=DISPUTED).earliest("pk").digest
        write("POST", "api-review-case", answers={"verdict": "W"}, reason="No.", key=new_key())
        write("PUT", "api-review-tag", category="")
        write("POST", "api-reopen")
        write("POST", "api-extend", minutes=5)
        write("PATCH", "api-run", withdrawn=True)
        write("PUT", "api-overlap", percent=20)
        write("PUT", "api-order", order="model")
        write("POST", "api-cut-off")
        write("PUT", "api-budget", budget=10**7)
        write("PUT", "api-gold", percent=5)
        self.qualify(watch)
        values["sample"] = write("POST", "api-review-samples")["id"]
        write("DELETE", "api-review-sample")
        write("POST", "api-spread", people=[f"annotator{n}" for n in range(ANNOTATORS)], overlap=4)
        write("POST", "api-releases", name="third", accept_gaps=True)
        codes = list(self.campaign.queries.values_list("code", flat=True))
        values["subset"] = write("POST", "api-subsets", name="half", queries=codes[::2])["id"]
        write("DELETE", "api-subset")
        self.change_slots(watch)
        self.import_files(watch)
        self.timed_job(watch, "api-runs", files=upload("late_1"), replace=True)
        self.timed_job(watch, "api-key", file=upload("key.tsv"), assessor="another site")

    def qualify(self, watch: Stopwatch) -> None:
        """Someone fails the test."""
        write = partial(self.timed, watch)
        write("PUT", "api-qualification")
        join("candidate", operator(self.campaign), Role.ASSESSOR)
        self.sign_in("candidate")
        write("POST", "api-test")
        while cards := self.send("POST", "api-queue")["cards"]:
            self.send("POST", "api-judgments", key=new_key(), item=cards[0]["item"], verdict="W")
        write("POST", "api-hand-in")
        self.sign_in("arbiter")
        write("POST", "api-retries", username="candidate")
        write("POST", "api-waivers", username="candidate")
        write("DELETE", "api-qualification")

    def change_slots(self, watch: Stopwatch) -> None:
        """The commonest slot is judged again, under a new guideline."""
        write, values = partial(self.timed, watch), self.values
        fact = {"query": values["query"], "slot": values["slot"], "text": "baker"}
        values["fact"] = write("POST", "api-known-facts", **fact)["id"]
        write("DELETE", "api-known-fact")
        write("POST", "api-example-slots")
        values["slot"] = "per:hobbies"
        write("POST", "api-slots", name=values["slot"], entity_type="PER", text="A pastime.")
        write("DELETE", "api-slot")
        values["slot"] = "per:title"
        write("PUT", "api-kb-mapping", slot=values["slot"], fields="occupation")
        version = self.campaign.guideline_version(values["slot"])
        write("POST", "api-guideline", text="Any office or trade.", replaces=version)
        write("POST", "api-outdated", slot=values["slot"])

    def run_jobs(self, watch: Stopwatch) -> None:
        watch.time("job: order the pool", rank_pool, self.campaign)
        self.values["method"] = "model"
        for job, results in REPORTS.items():
            if self.timed_job(watch, job):
                for name in (job, *results):
                    watch.timings[name] = watch.measure(self.get, name)
        self.timed(watch, "POST", "api-campaigns", name="pupil", year=self.campaign.rules.year)
        self.values["campaign"] = "pupil"
        self.timed_job(watch, "api-fixed-model", campaign=CAMPAIGN)
        self.values["campaign"] = CAMPAIGN
