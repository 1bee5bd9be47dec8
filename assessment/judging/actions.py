"""Recording a judgment, its revision or its undo, each as a new row."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotator.campaigns.models import Member, Role
from annotator.kbp.records import ACCEPTED, CORRECT, WRONG
from annotator.kbp.rules import Rules
from assessment.classes.placing import Choice, SharedClass, place_in_key, place_own
from assessment.judging.seating import Seating, judged_alone
from assessment.pool.items import Pooled, find_item
from assessment.pool.locking import Terms, hold_pool, lock_pool
from assessment.pool.models import (
    JUSTIFICATIONS,
    KEY_PURPOSES,
    UNJUDGED,
    UNSURE,
    VERDICTS,
    Judgment,
    Purpose,
)
from assessment.pool.standing import refresh_standing
from core.database import insert_row
from core.faults import Conflict, Refused
from core.prepared import Given, Prepared


@dataclass(frozen=True)
class Opinion:
    """What someone says of an item. The verdict `UNJUDGED` takes back what they said."""

    verdict: str
    justification: str = ""
    comment: str = ""
    flagged: bool = False
    same_as: str | None = None  # as in `Choice`
    apart: bool = False
    seconds: float | None = None
    guideline_version: int | None = None  # the one on screen; by default, the latest


@dataclass(frozen=True)
class Recorded:
    id: int
    version: str  # what a revision or an undo `replaces`
    rivals: list[SharedClass] = field(default_factory=list)


class Said(NamedTuple):
    """The last row of one of a person's lines of judgments on an item."""

    id: int
    key: str | None
    purpose: str
    verdict: str

    @property
    def version(self) -> str:
        return version_of(self.id, self.key)


def version_of(judgment_id: int, key: str | None) -> str:
    """The writer's own key where there is one, so that an undo need not wait for an answer."""
    return key or f"#{judgment_id}"


@transaction.atomic
def record_judgment(
    digest: str,
    opinion: Opinion,
    *,
    key: str | None = None,
    replaces: str | None = None,
    purpose: Purpose | None = None,
    actor: Member,
    now: datetime | None = None,
) -> Recorded:
    """Judge an item, and place it in a class if it is accepted.

    The purpose is that of the person's seat. Only `Purpose.ADJUDICATION`, which has none, is given.
    """
    terms = hold_pool(actor.campaign)
    return record(terms, digest, opinion, key, replaces, purpose, actor, now or timezone.now())


def record(
    terms: Terms,
    digest: str,
    opinion: Opinion,
    key: str | None,
    replaces: str | None,
    purpose: Purpose | None,
    actor: Member,
    now: datetime,
) -> Recorded:
    """`record_judgment`, for a caller that holds the pool."""
    adjudicates = purpose == Purpose.ADJUDICATION
    actor.require(Role.ASSESSOR, *[Role.COORDINATOR] * adjudicates)
    campaign = actor.campaign
    item = find_item(campaign, digest)
    if repeated := _repeat(item, opinion, key, actor):
        return repeated
    justification = _checked(opinion, campaign.rules, bool(terms.allows_unsure) and not adjudicates)
    lines = [
        said
        for said in map(Said._make, _last_said(item=item.id, user=actor.user_id))
        if (said.purpose == Purpose.ADJUDICATION) == adjudicates
    ]
    current = next((said for said in lines if said.verdict), None)
    if current and current.version != replaces:
        raise Conflict("You have judged this response in another window. Revise it from there.")
    if not current and opinion.verdict == UNJUDGED:
        raise Conflict("You have no judgment of this response to take back.")

    line: str = Purpose.ADJUDICATION
    if not adjudicates:
        seating = Seating(item, actor, terms, now)
        line = seating.take(current.purpose if current else None, done=opinion.verdict != UNJUDGED)
    latest_guideline = campaign.guideline_version(item.slot)
    seen_guideline = opinion.guideline_version
    judgment_id = insert_row(
        Judgment,
        campaign_id=campaign.pk,
        item_id=item.id,
        assessor_id=actor.user_id,
        purpose=line,
        verdict=opinion.verdict,
        justification=justification,
        comment=opinion.comment,
        flagged=opinion.flagged,
        guideline_version=(
            latest_guideline if seen_guideline is None else min(seen_guideline, latest_guideline)
        ),
        seconds=opinion.seconds,
        at=now,
        replaces_id=next((said.id for said in lines if said.purpose == line), None),
        key=key,
    )
    rivals = _place(item, opinion, current, line, actor)
    if line in KEY_PURPOSES:
        lock_pool(campaign)
        refresh_standing(campaign, [item.id])
    actor.log(
        f"judgment.{'undone' if not opinion.verdict else 'revised' if current else 'recorded'}",
        judgment=judgment_id,
        slot=item.slot,
        filler=item.filler[:100],
        verdict=opinion.verdict,
        purpose=line,
    )
    if rivals and not judged_alone(item.id, actor.user_id):
        rivals = []
    return Recorded(judgment_id, version_of(judgment_id, key), rivals)


def _place(
    item: Pooled, opinion: Opinion, current: Said | None, purpose: str, actor: Member
) -> list[SharedClass]:
    if opinion.verdict not in ACCEPTED or purpose == Purpose.QUALIFICATION:
        return []
    choice = Choice(opinion.same_as, opinion.apart)
    if purpose == Purpose.ADJUDICATION:
        place_in_key(item, choice, actor.user_id)
    elif choice != Choice() or not (current and current.verdict in ACCEPTED):
        return place_own(item, choice, actor.user_id, on_gold=purpose == Purpose.GOLD)
    return []


def _checked(opinion: Opinion, rules: Rules, allows_unsure: bool) -> str:
    """Refuse what the year's key cannot hold. Returns the verdict on the justification."""
    verdicts = [*VERDICTS, *[UNSURE] * allows_unsure]
    if opinion.verdict not in (*verdicts, UNJUDGED):
        raise Refused(f"A verdict here is one of {', '.join(verdicts)}.")
    if opinion.justification and not rules.judges_justification:
        raise Refused(f"The {rules.year} rules do not judge the justification.")
    if opinion.justification not in ("", *JUSTIFICATIONS):
        raise Refused(f"A justification's verdict is one of {', '.join(JUSTIFICATIONS)}.")
    if not rules.judges_justification or opinion.verdict in (UNJUDGED, UNSURE):
        return ""
    return opinion.justification or (WRONG if opinion.verdict == WRONG else CORRECT)


def _repeat(item: Pooled, opinion: Opinion, key: str | None, actor: Member) -> Recorded | None:
    for pk, item_id, verdict in _by_key(key=key, user=actor.user_id) if key else []:
        if (item_id, verdict) != (item.id, opinion.verdict):
            raise Conflict("That key was already used for another judgment.")
        return Recorded(pk, version_of(pk, key))
    return None


@Prepared
def _by_key() -> QuerySet[Any, Any]:
    judgments = Judgment.objects.filter(assessor=Given("user"), key=Given("key"))
    return judgments.values_list("pk", "item", "verdict")


@Prepared
def _last_said() -> QuerySet[Any, Any]:
    judgments = Judgment.objects.filter(item=Given("item"), assessor=Given("user"))
    return judgments.filter(replacement=None).order_by("-pk").values_list(*Said._fields)
