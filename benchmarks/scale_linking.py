"""An invented linking campaign of any size, and its requests. Import once Django is set up."""

import random
from collections import defaultdict
from functools import partial
from pathlib import Path

from django.utils import timezone

from annotator.campaigns.access import operator
from annotator.campaigns.actions import create_campaign
from annotator.campaigns.models import Member, Role, Task
from annotator.campaigns.queries import add_queries
from annotator.kbp.links import NIL, GoldLink, is_nil, write_gold
from annotator.kbp.records import Query
from annotator.kits.models import Kit, State
from annotator.links.groups import kit_queries
from annotator.links.models import Link
from annotator.selection.tagging import tag_names
from assessment.linking.runs import add_link_runs
from assessment.releases.actions import create_release
from assessment.review.docket import docket_of
from benchmarks.peers.work import invent_name
from benchmarks.scale_campaign import ANNOTATORS, CAMPAIGN, ERROR_RATE, join
from benchmarks.stopwatch import Stopwatch
from benchmarks.visitor import Visitor, new_key, upload
from search.corpus.importing import add_documents
from search.kb.importing import add_entries
from search.kb.records import Entry

# About the size of the 2010 evaluation.
NAMES, MENTIONS_A_NAME, RUNS = 750, 3, 46
OPENING = "<DOC><TEXT>The baker "


def build(names: int, runs: int, home: Path) -> None:
    """Each name has two entries and a bearer with none. Files to import are left in `home`."""
    chance = random.Random(0)
    word = partial(invent_name, chance)
    actor = create_campaign(CAMPAIGN, 2010, task=Task.LINKING, actor=None)
    queries, entries, choices = [], [], {}
    for number in range(names):
        name, links = f"{word()} {word()}", [f"E{number}a", f"E{number}b"]
        entries += [Entry(link, f"{name} ({word()})", "PER") for link in links]
        for mention in range(MENTIONS_A_NAME):
            code = f"EL{number}_{mention}"
            queries.append(Query(code, name, "", f"NOTE_{code}"))
            choices[code] = chance.sample([*links, f"{NIL}{number}"], 3)

    def answers() -> dict[str, str]:
        return {code: links[chance.random() < ERROR_RATE] for code, links in choices.items()}

    texts = {q.docid: f"{OPENING}{q.name} spoke in {word()}.</TEXT></DOC>" for q in queries}
    add_documents(actor.campaign.corpus, texts)
    add_entries(actor.campaign.kb, entries)
    # The last name is left to be chosen.
    queries = queries[:-MENTIONS_A_NAME]
    choices = {query.id: choices[query.id] for query in queries}
    add_queries(queries, actor=actor)
    tag_names(actor=actor)
    join("first", actor, *Role)
    annotate([answers() for _ in range(ANNOTATORS)], chance, actor)
    add_link_runs({f"system_{number}": answers() for number in range(runs)}, actor=actor)
    for name in ("first", "second"):
        create_release(name, accept_gaps=True, actor=actor)
    gold = (GoldLink(code, links[0], "PER", "NW") for code, links in choices.items())
    (home / "key.tsv").write_text(write_gold(gold), "utf-8")
    (home / "late_1").write_text("".join(f"{q}\t{a}\n" for q, a in answers().items()), "utf-8")


def annotate(answers: list[dict[str, str]], chance: random.Random, actor: Member) -> None:
    """Three people on each name. `answers` has each person's links."""
    campaign, now = actor.campaign, timezone.now()
    said = {join(f"annotator{n}", actor, Role.ANNOTATOR).user: a for n, a in enumerate(answers)}
    done = {"state": State.FINISHED, "finished": now, "budget_seconds": 600, "used_seconds": 60}
    kits = Kit.objects.bulk_create(
        Kit(campaign=campaign, query=query, annotator=person, **done)
        for query in kit_queries(campaign)
        for person in chance.sample(list(said), 3)
    )
    mentions = defaultdict(list)
    for query in campaign.queries.all():
        mentions[query.name].append(query)
    Link.objects.bulk_create(
        Link(
            kit=kit,
            query=query,
            link=NIL if is_nil(link) else link,
            cluster=link if is_nil(link) else "",
            entity_type="PER",
            key=query.code,
            at=now,
        )
        for kit in kits
        for query in mentions[kit.query.name]
        for link in [said[kit.annotator][query.code]]
    )


class LinkingVisitor(Visitor):
    def __init__(self) -> None:
        super().__init__()
        query = self.campaign.queries.earliest("pk")
        self.name = query.name
        self.values |= {
            **{"query": query.code, "docid": query.docid, "name": "gold.tab"},
            "case": next(iter(docket_of(self.campaign).waiting())),
            "run": self.campaign.link_runs.earliest("pk").pk,
        }

    def work(self, watch: Stopwatch) -> None:
        write, query = partial(self.timed, watch, "POST"), self.values["query"]
        [self.values["kit"]] = write("api-assignments", people=["first"], queries=[query])["kits"]
        write("api-kit-start")
        write("api-links", key=new_key(), query=query, link=NIL, entity_type="PER")

    def run_jobs(self, watch: Stopwatch) -> None:
        self.timed_job(watch, "api-link-runs", files=upload("late_1"))

    def coordinate(self, watch: Stopwatch) -> None:
        write = partial(self.timed, watch)
        write("POST", "api-kit-finish")
        join("arbiter", operator(self.campaign), Role.COORDINATOR)
        self.sign_in("arbiter")
        answers = {"link": NIL, "type": "PER"}
        write("POST", "api-review-case", answers=answers, reason="No entry.", key=new_key())
        name = self.campaign.kb.entities.latest("pk").name.partition(" (")[0]
        self.values["pick"] = write("POST", "api-name-sample", name=name)["picks"][0]["id"]
        write("PATCH", "api-pick", entity_type="ORG")
        write("PATCH", "api-name-sample", name=name, entity_type="PER")
        write("GET", "api-name-sample", name=name)
        watch.time("choose-name", partial(self.get, "choose-name", name=name))
        write("POST", "api-name-rejection", name=self.name)
        write("POST", "api-chosen")
        start = OPENING.index("baker")
        write("POST", "api-selection", docid=self.values["docid"], start=start, end=start + 4)
        write("POST", "api-spread", people=[f"annotator{n}" for n in range(ANNOTATORS)], overlap=4)
        write("POST", "api-releases", name="third", accept_gaps=True)
        write("DELETE", "api-link-run")
        self.import_files(watch)
        self.timed_job(watch, "api-link-gold", file=upload("key.tsv"))
