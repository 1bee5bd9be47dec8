"""A campaign near its end, of any size. This module can be imported once Django is set up.

The first assessor's verdicts are the official key's. All other people are simulated from it.
"""

import random
from collections import defaultdict
from pathlib import Path

from django.utils import timezone

from annotator.campaigns.access import member_of
from annotator.campaigns.actions import create_campaign
from annotator.campaigns.models import Member, Role
from annotator.campaigns.queries import add_queries
from annotator.fills.checks import fold
from annotator.fills.models import LONGEST_FILLER, Fill
from annotator.kbp.keys import write_key
from annotator.kbp.queries import write_queries
from annotator.kbp.records import ACCEPTED, Answer, KeyRow, parse_spans
from annotator.kbp.runs import write_run
from annotator.kits.models import Kit, State
from assessment.agreement.overlap import set_overlap
from assessment.releases.actions import create_release
from assessment.review.samples import draw_sample
from assessment.runs.actions import add_runs
from assessment.runs.keys import add_key_rows
from assessment.runs.manual import pool_fills
from benchmarks.ordering_data import Year
from core.events import Event
from core.people.actions import create_user
from search.corpus.importing import add_documents

CAMPAIGN = "scale"
JUDGED, OVERLAP, ERROR_RATE = 0.9, 0.1, 0.1
ANNOTATORS = 6
DOCID, TEXT = "NOTE_1", "<DOC><TEXT>Ada Quill is a baker and a poet in Norwick.</TEXT></DOC>"


def build(year: Year) -> None:
    chance = random.Random(0)
    actor = create_campaign(CAMPAIGN, year.rules.year, actor=None)
    campaign = actor.campaign
    add_documents(campaign.corpus, {DOCID: TEXT})
    add_queries(year.queries, actor=actor)
    add_runs(year.runs, actor=actor)
    annotate(year.key, chance, actor)

    judged = [row for row in year.key if chance.random() < JUDGED]
    add_key_rows(judged, join("first", actor, *Role).user, actor=actor)
    create_release("first", accept_gaps=True, actor=actor)
    shared = [row for row in judged if chance.random() < OVERLAP]
    second = [erring(row, chance) if chance.random() < ERROR_RATE else row for row in shared]
    add_key_rows(second, join("second", actor, Role.ASSESSOR).user, actor=actor)
    as_if_at_the_desk(actor)
    set_overlap(0.01, actor=actor)
    draw_sample(0.01, actor=actor)
    create_release("second", accept_gaps=True, actor=actor)


def build_with_files(year: Year, home: Path) -> None:
    """One run is kept out of the pool, for the commands to import."""
    late, *runs = year.runs
    build(year._replace(runs=runs))
    (home / "queries.xml").write_text(write_queries(year.queries, year.rules), "utf-8")
    (home / "late_1").write_text(write_run(late._replace(name="late_1"), year.rules), "utf-8")
    (home / "key.tsv").write_text(write_key(year.key, year.rules), "utf-8")


def join(username: str, actor: Member, *roles: Role) -> Member:
    user = create_user(username, password=None, actor=None)
    actor.campaign.members.create(user=user, **{f"is_{role}": True for role in roles})
    return member_of(actor.campaign.name, user)


def as_if_at_the_desk(actor: Member) -> None:
    """An imported judgment has no time on screen, and no event of its own."""
    judgments = actor.campaign.judgments
    judgments.update(seconds=20)
    rows = judgments.values_list("pk", "assessor", "item__slot", "verdict")
    Event.objects.bulk_create(
        Event(
            scope=actor.campaign.pk,
            actor_id=person,
            kind="judgment.recorded",
            data={"judgment": pk, "slot": slot, "verdict": verdict},
        )
        for pk, person, slot, verdict in rows
    )


def erring(row: KeyRow, chance: random.Random) -> KeyRow:
    verdict = chance.choice([other for other in "CXRW" if other != row.verdict])
    return row._replace(verdict=verdict, class_number=int(verdict in ACCEPTED))


def annotate(key: list[KeyRow], chance: random.Random, actor: Member) -> None:
    """Three people on each entity, each finding about 60% of its answers."""
    campaign = actor.campaign
    people = [join(f"annotator{n}", actor, Role.ANNOTATOR).user for n in range(ANNOTATORS)]
    answers = defaultdict(list)
    one_a_class = {(*row.answer[:2], row.class_number): row for row in key if row.class_number}
    for answer, *_ in one_a_class.values():
        if answer.filler_spans and len(answer.filler) <= LONGEST_FILLER:
            answers[answer.query].append(answer)
    kits = Kit.objects.bulk_create(
        Kit(
            campaign=campaign,
            query=query,
            annotator=person,
            state=State.FINISHED,
            finished=timezone.now(),
            budget_seconds=campaign.kit_seconds,
            used_seconds=campaign.kit_seconds,
        )
        for query in campaign.queries.all()
        for person in chance.sample(people, 3)
    )
    fills = [
        fill_of(answer, kit, str(number), chance.random() ** 2 * kit.used_seconds)
        for kit in kits
        for number, answer in enumerate(answers[kit.query.code])
        if chance.random() < 0.6
    ]
    # Two classes may have the same words, which one kit cannot hold twice.
    Fill.objects.bulk_create(fills, ignore_conflicts=True)
    for person in people:
        pool_fills(campaign, person)


def fill_of(answer: Answer, kit: Kit, key: str, seconds: float) -> Fill:
    filler, *dates = parse_spans(answer.filler_spans, answer.docid)
    return Fill(
        kit=kit,
        key=key,
        slot=answer.slot,
        filler=answer.filler,
        folded=fold(answer.filler),
        **filler._asdict(),
        date_spans=dates,
        justification=parse_spans(answer.justification_spans, answer.docid),
        mentions=parse_spans(answer.entity_spans, answer.docid),
        found_at_seconds=seconds,
    )
