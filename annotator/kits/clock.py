"""What annotators do to their own kits' clocks, and the gate that all their work goes through."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from annotator.campaigns.access import operator
from annotator.campaigns.models import Campaign, Member, Role
from annotator.kits.models import Ending, Kit, Receipt, State
from annotator.kits.signals import kit_finished
from annotator.kits.timer import LAPSE_SECONDS
from core.faults import Conflict, Missing, NotNow
from core.people.models import User

# Requests closer together than this share a heartbeat, so that reading seldom writes.
QUIET_SECONDS = 3.0


def own_kit(kit_id: int, actor: Member) -> Kit:
    actor.require(Role.ANNOTATOR)
    kits = Kit.objects.filter(campaign=actor.campaign_id, annotator=actor.user_id, pk=kit_id)
    if not (kit := kits.select_related("query").first()):
        raise Missing("You have no such kit.")
    kit.campaign = actor.campaign
    return kit


def lock(kit: Kit) -> None:
    """Bring the kit up to date, and hold it until the transaction ends."""
    for field, value in Kit.objects.select_for_update(no_key=True).values().get(pk=kit.pk).items():
        setattr(kit, field, value)


def stop(kit: Kit, now: datetime, actor: Member, ending: Ending | None = None) -> None:
    """Pause a locked kit, or finish it if there is an `ending` or its time has run out."""
    kit.set_timer(kit.timer.stopped(now))
    if kit.timer.left_at(now) <= 0:
        ending = Ending.TIME
    kit.state = State.FINISHED if ending else State.PAUSED
    if ending:
        kit.ending, kit.finished = ending, now
    kit.save()
    kit.log(f"kit.{kit.state}", actor, seconds=round(kit.used_seconds), ending=kit.ending)
    if ending:
        kit_finished.send(Kit, actor=actor, kit=kit)


def beat(kit: Kit, now: datetime, actor: Member) -> None:
    if kit.timer.left_at(now) <= 0:
        stop(kit, now, actor)
    else:
        kit.set_timer(kit.timer.beaten(now))
        kit.save(update_fields=["used_seconds", "beat"])


def refuse_unless_running(kit: Kit) -> None:
    if kit.state == State.FINISHED and kit.ending == Ending.TIME:
        raise NotNow("Time is up. Your saved work is kept, and a coordinator can add time.")
    if kit.state == State.FINISHED:
        raise NotNow("This kit is finished. A coordinator can reopen it.")
    if kit.state != State.RUNNING:
        raise NotNow("This kit's clock is stopped. Start it to go on.")


def start_kit(kit_id: int, *, actor: Member, now: datetime | None = None) -> Kit:
    """Start or resume a kit, and pause the person's others in every campaign."""
    kit, now = own_kit(kit_id, actor), now or timezone.now()
    with transaction.atomic():
        # Two kits started at once would each find the other idle.
        User.objects.select_for_update(no_key=True).get(pk=kit.annotator_id)
        lock(kit)
        if kit.state in (State.NEW, State.PAUSED):
            running = Kit.objects.filter(annotator=kit.annotator_id, state=State.RUNNING)
            for other in running.select_for_update(no_key=True):
                stop(other, now, operator(other.campaign, actor.person))
            kit.state, kit.started = State.RUNNING, kit.started or now
            kit.save()
            kit.log("kit.started", actor)
        if kit.state == State.RUNNING:
            beat(kit, now, actor)
    refuse_unless_running(kit)
    return kit


def heartbeat(kit_id: int, *, actor: Member, now: datetime | None = None) -> Kit:
    """Keep a running kit's clock going, or finish it at zero. Any other kit stays as it is."""
    kit, now = own_kit(kit_id, actor), now or timezone.now()
    is_recent = kit.beat and abs((now - kit.beat).total_seconds()) < QUIET_SECONDS
    if kit.state == State.RUNNING and not (is_recent and kit.timer.left_at(now) > 0):
        with transaction.atomic():
            lock(kit)
            if kit.state == State.RUNNING:
                beat(kit, now, actor)
    return kit


def running_kit(kit_id: int, *, actor: Member, now: datetime | None = None) -> Kit:
    """The gate for reading and searching."""
    kit = heartbeat(kit_id, actor=actor, now=now)
    refuse_unless_running(kit)
    return kit


@contextmanager
def writing(
    kit_id: int, key: str, *, actor: Member, now: datetime | None = None
) -> Iterator[tuple[Kit, bool]]:
    """The gate and the transaction for a write. Yields the locked kit, and whether `key` is new.

    A write that was already made is let through even at zero, and must then change nothing.
    """
    now = now or timezone.now()
    # Outside the transaction, so that a refusal undoes neither the time spent nor the finish.
    kit = heartbeat(kit_id, actor=actor, now=now)
    with transaction.atomic():
        lock(kit)
        is_new = not Receipt.objects.filter(kit=kit, key=key).exists()
        if is_new:
            refuse_unless_running(kit)
            Receipt.objects.create(kit=kit, key=key)
            kit.set_timer(kit.timer.beaten(now))
            kit.save(update_fields=["used_seconds", "beat"])
        yield kit, is_new


@transaction.atomic
def pause_kit(kit_id: int, *, actor: Member, now: datetime | None = None) -> Kit:
    kit = own_kit(kit_id, actor)
    lock(kit)
    if kit.state == State.RUNNING:
        stop(kit, now or timezone.now(), actor)
    return kit


@transaction.atomic
def finish_kit(kit_id: int, *, actor: Member, now: datetime | None = None) -> Kit:
    kit = own_kit(kit_id, actor)
    lock(kit)
    if kit.state == State.NEW:
        raise Conflict("This kit has not been started.")
    if kit.state != State.FINISHED:
        stop(kit, now or timezone.now(), actor, Ending.BY_HAND)
    return kit


def finish_expired(campaign: Campaign, now: datetime | None = None) -> None:
    """Finish the kits whose clocks ran out after their last heartbeat."""
    now = now or timezone.now()
    nearly_over = F("budget_seconds") - LAPSE_SECONDS
    for kit in campaign.kits.filter(state=State.RUNNING, used_seconds__gte=nearly_over):
        with transaction.atomic():
            lock(kit)
            if kit.state == State.RUNNING and kit.timer.left_at(now) <= 0:
                stop(kit, now, operator(campaign))
