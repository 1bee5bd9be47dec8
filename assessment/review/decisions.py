"""A third person's word on a case."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from annotator.campaigns.models import Member, Role
from assessment.pool.locking import lock_pool
from assessment.review.docket import Case, docket_of
from assessment.review.models import Decision
from assessment.review.tags import tag_case
from core.faults import Conflict, Forbidden, Refused


def is_party(member: Member, case: Case) -> bool:
    return any(opinion.person_id == member.user_id for opinion in case.opinions)


@transaction.atomic
def decide(
    case: str,
    answers: dict[str, str],
    reason: str,
    *,
    category: str | None = None,
    replaces: int = 0,
    key: str = "",
    actor: Member,
    now: datetime | None = None,
) -> Decision:
    """`replaces` is the number of the case's last decision. A retry with its `key` is harmless."""
    actor.require(Role.COORDINATOR)
    lock_pool(actor.campaign)
    docket = docket_of(actor.campaign)
    found = docket.case(case)
    earlier = list(actor.campaign.decisions.filter(case=case).order_by("number"))
    for decision in earlier:
        if key and (decision.key, decision.decider_id) == (key, actor.user_id):
            return decision
    if not actor.person or is_party(actor, found):
        raise Forbidden("A third person decides: a coordinator who has no answer in this case.")
    if replaces != len(earlier):
        raise Conflict("This case was decided meanwhile. Reload the page to see how.")
    if not reason.strip():
        raise Refused("Give the reason for the decision.")
    decision = Decision.objects.create(
        campaign=actor.campaign,
        case=case,
        number=replaces + 1,
        decider=actor.person,
        outcome=docket.settle(case, answers, reason, actor=actor),
        reason=reason,
        key=key,
        at=now or timezone.now(),
    )
    actor.log("case.decided", case=case, title=found.title, outcome=decision.outcome, reason=reason)
    if category is not None:
        tag_case(case, category, actor=actor)
    return decision
