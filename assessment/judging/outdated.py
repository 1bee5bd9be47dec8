"""Sending judgments back to the queue after a slot's guideline has changed."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.campaigns.models import Campaign, Member, Role
from annotator.slots.guidelines import slot_named
from assessment.pool.locking import lock_pool
from assessment.pool.models import QUEUED_PURPOSES, UNJUDGED, Judgment, Purpose, Run, Seat
from assessment.pool.signals import runs_changed
from assessment.pool.standing import refresh_standing
from core.database import in_batches, insert_rows
from core.prepared import stored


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
    rows = list(outdated.values_list("item", "assessor", "purpose", "pk"))
    behind = outdated.filter(item=OuterRef("item"), purpose=OuterRef("purpose"))
    campaign.seats.filter(
        Q(Exists(behind), holder=None) | Q(Exists(behind.filter(assessor=OuterRef("holder")))),
        item__slot=slot,
        purpose__in=QUEUED_PURPOSES,
        done=True,
    ).update(done=False, holder=None, lease_ends=None)
    same = (campaign.pk, UNJUDGED, campaign.guideline_version(slot), stored(timezone.now()))
    insert_rows(
        Judgment,
        (
            *("item_id", "assessor_id", "purpose", "replaces_id"),
            *("campaign_id", "verdict", "guideline_version", "at"),
        ),
        (row + same for row in rows),
    )
    item_ids = {row[0] for row in rows}
    refresh_standing(campaign, item_ids)
    _seat_unseated(campaign, item_ids)
    actor.log("judgments.sent_back", slot=slot, judgments=len(rows), items=len(item_ids))
    # The queue has new items to rank.
    runs_changed.send(Run, campaign=campaign)
    return SentBack(len(rows), len(item_ids))


def _seat_unseated(campaign: Campaign, item_ids: set[int]) -> None:
    """An item that was imported or adjudicated may have no seat to reopen."""
    waiting = Seat.objects.filter(item=OuterRef("pk"), purpose=Purpose.PRODUCTION, done=False)
    for batch in in_batches(item_ids):
        items = campaign.items.filter(~Exists(waiting), pk__in=batch, verdict=UNJUDGED)
        ids = sorted(items.values_list("pk", flat=True))
        insert_rows(Seat, ("campaign_id", "item_id"), ((campaign.pk, pk) for pk in ids))
