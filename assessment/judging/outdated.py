"""Sending judgments back to the queue after a slot's guideline has changed."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from annotator.campaigns.models import Campaign, Member, Role
from annotator.slots.guidelines import slot_named
from assessment.judging.retracting import retract, retract_measures
from assessment.pool.locking import lock_pool
from assessment.pool.models import QUEUED_PURPOSES, UNJUDGED, Judgment, Purpose, Run
from assessment.pool.pooling import seat_unjudged
from assessment.pool.scope import MOST_LISTED
from assessment.pool.signals import runs_changed
from assessment.pool.standing import refresh_standing
from assessment.review.models import Sampled
from core.database import in_batches


@dataclass(frozen=True)
class OutdatedSlot:
    slot: str
    version: int
    judgments: int


@dataclass(frozen=True)
class SentBack:
    judgments: int
    items: int


def _outdated(campaign: Campaign, slots: list[str]) -> QuerySet[Judgment]:
    older = Q(pk__in=[])
    for slot in slots:
        older |= Q(item__slot=slot, guideline_version__lt=campaign.guideline_version(slot))
    current = Judgment.objects.current().filter(older, campaign=campaign)
    return current.exclude(purpose=Purpose.QUALIFICATION)


def outdated_slots(campaign: Campaign) -> list[OutdatedSlot]:
    judgments = _outdated(campaign, list(campaign.guideline_versions))
    counts = judgments.values_list("item__slot").annotate(Count("pk")).order_by("item__slot")
    return [OutdatedSlot(slot, campaign.guideline_version(slot), count) for slot, count in counts]


@transaction.atomic
def send_back(slot: str, *, actor: Member) -> SentBack:
    """Take back each judgment made under an older guideline, and open its seat to anyone."""
    actor.require(Role.COORDINATOR)
    campaign = actor.campaign
    slot_named(campaign, slot)
    lock_pool(campaign)
    outdated = _outdated(campaign, [slot])
    behind = outdated.filter(item=OuterRef("item"), purpose=OuterRef("purpose"))
    campaign.seats.filter(
        Q(Exists(behind), holder=None) | Q(Exists(behind.filter(assessor=OuterRef("holder")))),
        item__slot=slot,
        purpose__in=QUEUED_PURPOSES,
        done=True,
    ).update(done=False, holder=None, lease_ends=None)
    retracted = retract(campaign, outdated)
    item_ids = set(retracted)
    refresh_standing(campaign, item_ids)
    # Batches of the usual size are too small to refresh PostgreSQL's statistics.
    for batch in in_batches(item_ids, MOST_LISTED):
        # An item that was imported or adjudicated may have had no seat to reopen.
        seat_unjudged(campaign, campaign.items.filter(pk__in=batch))
    # Tests, gold and reviews were measures of verdicts that are now gone.
    afresh = Q(item__campaign=campaign, item__slot=slot, item__verdict=UNJUDGED)
    retract_measures(campaign, afresh)
    campaign.seats.filter(afresh, purpose=Purpose.REVIEW).delete()
    Sampled.objects.filter(afresh).delete()
    actor.log("judgments.sent_back", slot=slot, judgments=len(retracted), items=len(item_ids))
    # The queue has new items to rank.
    runs_changed.send(Run, campaign=campaign)
    return SentBack(len(retracted), len(item_ids))
