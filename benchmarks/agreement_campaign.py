"""The campaign that `benchmarks.agreement` times. It can be imported once Django is set up."""

import random
import time
from collections import defaultdict
from pathlib import Path

from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from annotator.campaigns.access import campaign_named, operator
from annotator.campaigns.models import Member
from annotator.campaigns.queries import query_records
from annotator.fills.checks import fold
from annotator.fills.models import LONGEST_FILLER, Fill
from annotator.kbp.keys import read_key
from annotator.kbp.records import ACCEPTED, KeyRow, parse_spans
from annotator.kits.models import State
from assessment.agreement.assessors import assessor_report
from assessment.review.samples import draw_sample
from assessment.runs.keys import add_key_rows
from assessment.runs.manual import pool_fills
from core.people.actions import create_user

ERROR_RATES = (0, 0.1, 0.05, 0.3, 0.05)
ANNOTATORS = 6
PAGES = (
    "agreement/",
    "agreement/?slot=per:title",
    "agreement/disagreements/",
    "agreement/disagreements/?about=classes",
    "agreement/annotators/",
    "agreement/differences/",
    "review/",
    "review/cases/{case}/",
    "review/samples/",
)


def measure(folder: Path, assessors: int) -> None:
    call_command("create_campaign", "sf2013", rules=2013, queries=folder / "queries.xml")
    call_command("import_runs", "sf2013", *sorted(folder.glob("runs/*")))
    campaign = campaign_named("sf2013")
    actor, rng = operator(campaign), random.Random(0)
    key, _ = read_key(folder / "key.tsv.gz", campaign.rules, query_records(campaign))
    annotate(key, rng, actor)
    for number, rate in enumerate(ERROR_RATES[:assessors]):
        rows = [erring(row, rng) if rng.random() < rate else row for row in key]
        add_key_rows(rows, create_user(f"assessor{number}", password=None, actor=None), actor=actor)
    draw_sample(actor=actor)

    client = Client(headers={"host": "localhost"})
    client.force_login(create_user("timer", password=None, administrator=True, actor=None))
    client.get("/c/sf2013/settings/")
    case = campaign.items.values_list("digest", flat=True)[0]
    print(f"{len(key):,} key rows, {campaign.judgments.count():,} judgments. No page is cached.")
    print(f"{'page':<46}{'wall s':>8}{'CPU s':>8}")
    for page in PAGES:
        path = page.format(case=case)
        wall, cpu = time.perf_counter(), time.process_time()
        status = client.get(f"/c/sf2013/{path}").status_code
        if status != 200:
            raise RuntimeError(f"{page} answered {status}")
        print(f"{page:<46}{time.perf_counter() - wall:>8.2f}{time.process_time() - cpu:>8.2f}")
    for row in assessor_report(campaign).assessors:
        if row.error_rate.value is not None:
            rate = ERROR_RATES[int(row.username[-1])]
            print(f"{row.username} errs at {rate:.3f}, estimated as {row.error_rate.value:.3f}")


def erring(row: KeyRow, rng: random.Random) -> KeyRow:
    verdict = rng.choice([other for other in "CXRW" if other != row.verdict])
    return row._replace(verdict=verdict, class_number=int(verdict in ACCEPTED))


def annotate(key: list[KeyRow], rng: random.Random, actor: Member) -> None:
    """Three people on each entity, each finding about 60% of its answers."""
    campaign = actor.campaign
    people = [create_user(f"annotator{n}", password=None, actor=None) for n in range(ANNOTATORS)]
    answers = defaultdict(list)
    for row in {
        (*row.answer[:2], row.class_number): row for row in key if row.class_number
    }.values():
        if row.answer.filler_spans and len(row.answer.filler) <= LONGEST_FILLER:
            answers[row.answer.query].append(row.answer)
    fills = []
    for query in campaign.queries.all():
        for person in rng.sample(people, 3):
            kit = campaign.kits.create(
                query=query,
                annotator=person,
                state=State.FINISHED,
                finished=timezone.now(),
                budget_seconds=campaign.kit_seconds,
                used_seconds=campaign.kit_seconds,
            )
            for number, answer in enumerate(answers[query.code]):
                if rng.random() < 0.6:
                    filler, justification, mentions = (
                        parse_spans(column, answer.docid)
                        for column in (
                            answer.filler_spans,
                            answer.justification_spans,
                            answer.entity_spans,
                        )
                    )
                    fills.append(
                        Fill(
                            kit=kit,
                            key=str(number),
                            slot=answer.slot,
                            filler=answer.filler,
                            folded=fold(answer.filler),
                            **filler[0]._asdict(),
                            date_spans=filler[1:],
                            justification=justification,
                            mentions=mentions,
                            found_at_seconds=rng.random() ** 2 * kit.used_seconds,
                        )
                    )
    # Two classes may have the same words, which one kit cannot hold twice.
    Fill.objects.bulk_create(fills, ignore_conflicts=True)
    for person in people:
        pool_fills(campaign, person)
