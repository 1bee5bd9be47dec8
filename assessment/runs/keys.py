"""Loading a key as someone's judgments, and writing the campaign's own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from django.db import connection, transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from annotator.campaigns.access import job_actor
from annotator.campaigns.models import Campaign, Member, Role
from annotator.campaigns.queries import query_records
from annotator.kbp.keys import read_key, write_key
from annotator.kbp.records import KeyRow
from assessment.agreement.overlap import seat_overlap
from assessment.methods.scoring.matching import conflicts, group_rows, standing_row
from assessment.pool.key import key_rows
from assessment.pool.locking import lock_pool
from assessment.pool.models import Judgment, Purpose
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
    username = "-".join(who.split())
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
    groups = group_rows(rows, lambda answer: answer)
    item_ids = pool_answers(campaign, groups)
    by_item = {item_ids[one]: standing_row(alike, campaign.rules) for one, alike in groups.items()}
    added, revised = _judge(campaign, by_item, assessor)
    placed = place_rows(campaign, by_item, assessor)
    judged = Judgment.objects.current().filter(
        item=OuterRef("item"), assessor=assessor, purpose=Purpose.PRODUCTION
    )
    campaign.seats.filter(Exists(judged), purpose=Purpose.PRODUCTION, done=False).update(done=True)
    refresh_standing(campaign, {*added, *revised, *placed})
    seat_overlap(campaign)
    actor.log("key.imported", assessor=assessor.username, added=len(added), revised=len(revised))
    changed = len({*revised, *placed}.difference(added))
    return Loaded(assessor, len(added), changed, len(by_item) - len(added) - changed)


def _judge(
    campaign: Campaign, rows: Mapping[int, KeyRow], assessor: User
) -> tuple[list[int], list[int]]:
    """The ids of the items that the assessor now judges for the first time, and otherwise."""
    own = campaign.judgments.filter(assessor=assessor, purpose=Purpose.PRODUCTION, replacement=None)
    latest = {row[0]: row[1:] for row in own.values_list("item", "pk", "verdict", "justification")}
    news = {
        item: row
        for item, row in rows.items()
        if item not in latest or latest[item][1:] != (row.verdict, row.justification)
    }
    common = campaign.pk, assessor.pk, connection.ops.adapt_datetimefield_value(timezone.now())
    insert_rows(
        Judgment,
        (
            *("campaign_id", "assessor_id", "at", "item_id", "replaces_id", "guideline_version"),
            *("verdict", "justification", "other_columns"),
        ),
        (
            (
                *common,
                item,
                latest[item][0] if item in latest else None,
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
    return Download(f"{campaign.name}-key.tsv", write_key(key_rows(campaign), campaign.rules))
