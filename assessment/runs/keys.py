"""Loading a key as someone's judgments, and writing the campaign's own."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from annotator.campaigns.access import job_actor
from annotator.campaigns.models import Campaign, Member, Role
from annotator.campaigns.queries import query_records
from annotator.kbp.keys import read_key
from annotator.kbp.records import KeyRow
from assessment.agreement.overlap import seat_overlap
from assessment.judging.queue import release_seats
from assessment.judging.retracting import retract_measures
from assessment.methods.scoring.matching import conflicts, group_rows, standing_row
from assessment.pool.key import written_key
from assessment.pool.locking import lock_pool
from assessment.pool.models import QUEUED_PURPOSES, UNJUDGED, Judgment, Purpose
from assessment.pool.pooling import pool_answers
from assessment.pool.standing import refresh_standing
from assessment.runs.key_classes import place_rows
from core.database import insert_rows
from core.downloads import Download
from core.faults import Fault, Refused
from core.jobs.actions import Outcome
from core.jobs.models import Job
from core.people.actions import create_user, find_user
from core.people.models import User
from core.prepared import stored
from core.progress import Progress

DEFAULT_ASSESSOR = "Imported key"


@dataclass(frozen=True)
class Loaded:
    assessor: User
    added: int
    revised: int
    unchanged: int

    def __str__(self) -> str:
        return (
            f"Judgments of {self.assessor}: {self.added:,} added, {self.revised:,} revised,"
            f" {self.unchanged:,} already there."
        )


def import_key(path: Path, who: str = "", *, actor: Member) -> tuple[Loaded, list[Fault]]:
    actor.require(Role.COORDINATOR)
    rules = actor.campaign.rules
    rows, warnings = read_key(path, rules, query_records(actor.campaign))
    warnings += [Fault(str(path), None, conflict) for conflict in conflicts(rows, rules)]
    with transaction.atomic():
        assessor = _assessor_named(who.strip() or DEFAULT_ASSESSOR, actor)
        return add_key_rows(rows, assessor, actor=actor), warnings


def import_key_job(job: Job, progress: Progress, *, who: str) -> Outcome:
    progress(0, None, "Loading judgments")
    loaded, warnings = import_key(job.paths[0], who, actor=job_actor(job))
    return Outcome(str(loaded), warnings)


def _assessor_named(who: str, actor: Member) -> User:
    """A name with no account, such as a site's, gets one that cannot sign in."""
    username = re.sub(r"[^\w.@+-]+", "-", who)
    user = find_user(username)
    if not user:
        user = create_user(username, password=None, name=who, actor=actor.person)
        user.is_active = False
        user.save(update_fields=["is_active"])
    is_outsider = user.is_active and not actor.campaign.members.filter(user=user).exists()
    if is_outsider and actor.person not in (None, user):
        raise Refused(f"{who} has an account, but is not in this campaign. Use another name.")
    return user


@transaction.atomic
def add_key_rows(rows: Sequence[KeyRow], assessor: User, *, actor: Member) -> Loaded:
    """Where the assessor has judged an item otherwise, the row revises that judgment."""
    actor.require(Role.COORDINATOR)
    campaign = actor.campaign
    lock_pool(campaign)
    by_item = _pool_rows(campaign, rows)
    added, revised = _judge(campaign, by_item, assessor)
    placed = place_rows(campaign, by_item, assessor)
    _clear_seats(campaign, assessor)
    refresh_standing(campaign, {*added, *revised, *placed})
    seat_overlap(campaign)
    actor.log("key.imported", assessor=assessor.username, added=len(added), revised=len(revised))
    changed = len({*revised, *placed}.difference(added))
    return Loaded(assessor, len(added), changed, len(by_item) - len(added) - changed)


def _pool_rows(campaign: Campaign, rows: Sequence[KeyRow]) -> dict[int, KeyRow]:
    """The row that stands for each answer, by the id of its item, which may be new."""
    standing = {
        answer: standing_row(alike, campaign.rules)
        for answer, alike in group_rows(rows, lambda answer: answer).items()
    }
    item_ids = pool_answers(campaign, standing)
    return {item_ids[answer]: row for answer, row in standing.items()}


def _clear_seats(campaign: Campaign, assessor: User) -> None:
    """The first opinions have now come, and their author can give no other."""
    said = Judgment.objects.current().filter(item=OuterRef("item"), assessor=assessor)
    judged = Exists(said.filter(purpose__in=QUEUED_PURPOSES))
    fills_it = Exists(said.filter(purpose=OuterRef("purpose")))
    seats = campaign.seats.filter(done=False)
    seats.filter(fills_it, holder=assessor, purpose__in=QUEUED_PURPOSES).update(done=True)
    seats.filter(fills_it, purpose=Purpose.PRODUCTION).update(done=True, holder=None)
    release_seats(seats.filter(judged, holder=assessor))
    retract_measures(campaign, Q(judged), assessor.pk)


def _judge(
    campaign: Campaign, rows: Mapping[int, KeyRow], assessor: User
) -> tuple[list[int], list[int]]:
    """The ids of the items that the assessor now judges for the first time, and otherwise."""
    own = campaign.judgments.filter(assessor=assessor, replacement=None).filter(
        Q(purpose=Purpose.PRODUCTION) | Q(~Q(verdict=UNJUDGED), purpose__in=QUEUED_PURPOSES)
    )
    # By verdict, so that a second opinion which stands wins over a first that was taken back.
    lines = own.order_by("verdict").values_list("item", "pk", "purpose", "verdict", "justification")
    latest = {line[0]: line[1:] for line in lines}
    first = (None, Purpose.PRODUCTION.value)
    news = {
        item: row
        for item, row in rows.items()
        if latest.get(item, first)[2:] != (row.verdict, row.justification)
    }
    common = campaign.pk, assessor.pk, stored(timezone.now())
    insert_rows(
        Judgment,
        (
            *("campaign_id", "assessor_id", "at", "item_id", "replaces_id", "purpose"),
            *("guideline_version", "verdict", "justification", "other_columns"),
        ),
        (
            (
                *common,
                item,
                *latest.get(item, first)[:2],
                campaign.guideline_version(row.answer.slot),
                row.verdict,
                row.justification,
                row.other_columns,
            )
            for item, row in news.items()
        ),
    )
    return [item for item in news if item not in latest], [item for item in news if item in latest]


def key_file(campaign: Campaign) -> Download:
    return Download(f"{campaign.name}-key.tsv", written_key(campaign))
