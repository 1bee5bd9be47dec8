"""The model's order through the real queue and job, and what the documents' text adds to it."""

import tempfile
import time
from collections import deque
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from django.core.management import call_command

from annotator.kbp.records import NOT_ASSESSED, WRONG
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.model import held_out_chance
from assessment.methods.ordering.passages import Passages
from assessment.methods.ordering.replay import judgments_to, switches
from benchmarks.ordering import row
from benchmarks.ordering_data import Year, read_year
from benchmarks.setting_up import open_home, parser_with_data

if TYPE_CHECKING:
    from annotator.campaigns.models import Member

PREFETCHED = 5


def staffed_campaign(year: Year, size: int) -> list["Member"]:
    from annotator.campaigns.actions import create_campaign, set_roles
    from annotator.campaigns.models import Role
    from annotator.campaigns.queries import add_queries
    from assessment.runs.actions import add_runs
    from core.people.actions import create_user

    coordinator = create_campaign("replayed", year.rules.year, actor=None)
    add_queries(year.queries, actor=coordinator)
    add_runs(year.runs, actor=coordinator)
    people = [create_user(f"assessor{number}", password=None, actor=None) for number in range(size)]
    return [set_roles(person, [Role.ASSESSOR], actor=coordinator) for person in people]


def run_waiting_ranking() -> list[float]:
    """The seconds that it took, if one waited."""
    from assessment.ordering.jobs import rank_pool_job
    from core.jobs.actions import name_of
    from core.jobs.models import Job
    from core.jobs.runner import run_job

    if not (job := Job.objects.filter(state="queued", function=name_of(rank_pool_job)).first()):
        return []
    start = time.perf_counter()
    run_job(job.pk)
    return [time.perf_counter() - start]


def through_the_queue(year: Year, size: int, seed: int) -> None:
    """Assessors take turns. They place classes blind, then answer for the rivals offered."""
    from assessment.classes.actions import match_class
    from assessment.judging.actions import Opinion, record_judgment
    from assessment.judging.queue import lease_items
    from assessment.ordering.models import Ordering
    from assessment.pool.models import Item
    from assessment.pool.pooling import digest_of

    features, truth = year.opened()
    pool, verdicts = features.pool, truth.judged
    numbers = {digest_of(answer): number for answer, number in pool.numbers.items()}
    classes = verdicts.class_groups(pool)
    assessors = staffed_campaign(year, size)
    Ordering.objects.update(seed=seed)
    desks: list[deque[str]] = [deque() for _ in assessors]
    examples: dict[tuple[int, int], str] = {}
    served: list[int] = []
    rankings: list[float] = []
    while not (costs := judgments_to(pool, verdicts[np.array(served, int)], truth.classes))["90"]:
        rankings += run_waiting_ranking()
        for person, (assessor, desk) in enumerate(zip(assessors, desks, strict=True)):
            lease = lease_items(PREFETCHED - len(desk), have=desk, actor=assessor)
            desk.extend(item.digest for item in lease.items)
            digest = desk.popleft()
            item = numbers[digest]
            opinion = Opinion(verdicts.verdicts[item].replace(NOT_ASSESSED, WRONG))
            if verdicts.right[item]:
                same = examples.setdefault((person, classes[item]), digest)
                opinion = Opinion(opinion.verdict, same_as=same, apart=same == digest)
            if rivals := record_judgment(digest, opinion, actor=assessor).rivals:
                members = Item.objects.filter(answer_class__in=[rival.id for rival in rivals])
                offered = members.values_list("digest", "answer_class")
                true_classes = {classes[numbers[other]]: shared for other, shared in offered}
                match_class(digest, true_classes.get(classes[item]), actor=assessor)
            served.append(item)
    changes = sum(switches(pool, np.array(served[person::size])) for person in range(size))
    del costs["95"]
    print(row(f"{size} assessors, to 50/70/80/90%", [costs], f"{changes:,} changes of query"))
    print(f"{len(rankings)} rankings, median {np.median(rankings):.1f} s each")


def text_on_the_demo() -> None:
    from sklearn.metrics import log_loss, roc_auc_score

    from annotator.campaigns.access import campaign_named
    from assessment.ordering.snapshot import Snapshot

    call_command("demo", "--load-only", stdout=StringIO())
    snapshot = Snapshot(campaign_named("demo"))
    pool, judged = snapshot.pool, snapshot.judged
    for label, passages in (("with", pool.passages), ("without", Passages.of((), pool.slot))):
        pool.passages = passages
        features = Features(pool)
        chances = held_out_chance(features, judged, features.evidence(judged))
        area, loss = roc_auc_score(judged.right, chances), log_loss(judged.right, chances)
        print(f"demo, {len(judged)} judgments, {label} text: AUC {area:.3f}, log loss {loss:.3f}")


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--year", type=int, choices=(2012, 2013, 2014), default=2014)
    parser.add_argument("--assessors", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0, help="of the random sample")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        open_home(Path(home))
        through_the_queue(read_year(options.shared, options.year), options.assessors, options.seed)
        text_on_the_demo()


if __name__ == "__main__":
    main()
