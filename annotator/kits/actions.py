"""What coordinators do to kits."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from annotator.campaigns.models import Member, Query, Role
from annotator.kits.clock import lock, stop
from annotator.kits.models import Ending, Kit, State
from core.faults import Conflict, Missing, Refused
from core.people.models import User

LONGEST_BUDGET = 5000 * 3600


def locked_kit(kit_id: int, actor: Member) -> Kit:
    actor.require(Role.COORDINATOR)
    if not (kit := actor.campaign.kits.filter(pk=kit_id).first()):
        raise Missing("The campaign has no such kit.")
    lock(kit)
    return kit


@transaction.atomic
def assign_kits(
    pairs: Iterable[tuple[Query, User]],
    *,
    seconds: int | None = None,
    answer_from: Kit | None = None,
    actor: Member,
) -> list[Kit]:
    """Returns the new kits. A person who already has a kit for a query keeps that one."""
    actor.require(Role.COORDINATOR)
    campaign = actor.campaign
    campaign.lock()
    annotators = set(campaign.members.filter(is_annotator=True).values_list("user", flat=True))
    taken = set(campaign.kits.values_list("query", "annotator"))
    kits = []
    for query, user in pairs:
        if user.pk not in annotators:
            raise Refused(f"{user} is not one of the campaign's annotators.")
        if query.campaign_id != campaign.pk:
            raise Missing(f"The campaign has no query {query.code}.")
        if (query.pk, user.pk) not in taken:
            taken.add((query.pk, user.pk))
            kits.append(
                Kit(
                    campaign=campaign,
                    query=query,
                    annotator=user,
                    budget_seconds=seconds or campaign.kit_seconds,
                    practice=answer_from is not None,
                    answer_from=answer_from,
                )
            )
    if kits:
        Kit.objects.bulk_create(kits)
        people = sorted({kit.annotator.username for kit in kits})
        actor.log("kits.assigned", kits=len(kits), people=people, practice=bool(answer_from))
    return kits


@transaction.atomic
def assign_practice(
    kit_id: int, people: Iterable[User], *, seconds: int | None = None, actor: Member
) -> list[Kit]:
    """Give people a finished kit's query to practise on, with that kit as the known answer."""
    model = locked_kit(kit_id, actor)
    if model.state != State.FINISHED:
        raise Conflict("Only a finished kit can be the answer to a practice kit.")
    pairs = [(model.query, user) for user in people]
    return assign_kits(pairs, seconds=seconds, answer_from=model, actor=actor)


@transaction.atomic
def extend_kit(kit_id: int, seconds: int, *, reason: str = "", actor: Member) -> Kit:
    """A kit whose time had run out is reopened."""
    kit, now = locked_kit(kit_id, actor), timezone.now()
    if not 0 < seconds <= LONGEST_BUDGET - kit.budget_seconds:
        raise Refused(f"An extension adds time, up to a budget of {LONGEST_BUDGET // 3600} hours.")
    if kit.state == State.RUNNING and kit.timer.left_at(now) <= 0:
        stop(kit, now, actor)
    kit.budget_seconds += seconds
    kit.save()
    kit.log("kit.extended", actor, person=kit.annotator.username, seconds=seconds, reason=reason)
    return reopen_kit(kit_id, actor=actor) if kit.ending == Ending.TIME else kit


@transaction.atomic
def reopen_kit(kit_id: int, *, actor: Member) -> Kit:
    kit = locked_kit(kit_id, actor)
    if kit.state != State.FINISHED:
        raise Conflict("This kit is not finished.")
    if kit.used_seconds >= kit.budget_seconds:
        raise Conflict("This kit has no time left. Extend it instead.")
    kit.state, kit.ending = State.PAUSED, ""
    kit.save()
    kit.log("kit.reopened", actor, person=kit.annotator.username)
    return kit


@transaction.atomic
def withdraw_kit(kit_id: int, *, actor: Member) -> None:
    kit = locked_kit(kit_id, actor)
    if kit.state != State.NEW:
        raise Conflict("This kit has been started, so it can only be reassigned.")
    kit.log("kit.withdrawn", actor, person=kit.annotator.username)
    kit.delete()


@transaction.atomic
def reassign_kit(kit_id: int, user: User, *, actor: Member) -> Kit:
    """Returns the new person's empty kit. Work already done stays with whoever did it."""
    kit = locked_kit(kit_id, actor)
    if kit.state == State.FINISHED:
        raise Conflict("This kit is finished. Assign its query to someone else instead.")
    made = assign_kits(
        [(kit.query, user)], seconds=kit.budget_seconds, answer_from=kit.answer_from, actor=actor
    )
    if not made:
        raise Conflict(f"{user} already has a kit for {kit.query.name}.")
    kit.log("kit.reassigned", actor, person=kit.annotator.username, to=user.username)
    if kit.state == State.NEW:
        kit.delete()
    else:
        stop(kit, timezone.now(), actor, Ending.REASSIGNED)
    return made[0]
