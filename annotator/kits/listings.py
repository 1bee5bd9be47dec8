"""What the pages and the API show of kits."""

from dataclasses import dataclass

from django.db.models import Case, When
from django.utils import timezone

from annotator.campaigns.models import Member, Task
from annotator.kits.clock import finish_expired
from annotator.kits.models import Ending, Kit, State
from core.paging import Paged, paged


@dataclass(frozen=True)
class KitRow:
    """A `running` kit is not `ticking` once its heartbeats have ended. Any request wakes it."""

    id: int
    query: str
    name: str
    entity_type: str
    practice: bool
    state: str
    ending: str
    status: str
    ticking: bool
    budget_seconds: int
    used_seconds: float
    left_seconds: float


def kit_row(kit: Kit) -> KitRow:
    now, timer = timezone.now(), kit.timer
    ticking = timer.is_ticking(now)
    seen_as = State.PAUSED if kit.state == State.RUNNING and not ticking else State(kit.state)
    return KitRow(
        id=kit.pk,
        query=kit.query.code,
        name=kit.query.name,
        # In linking, the type is for the annotator to say.
        entity_type="" if kit.campaign.task == Task.LINKING else kit.query.entity_type,
        practice=kit.practice,
        state=kit.state,
        ending=kit.ending,
        status=str(Ending(kit.ending).label if kit.ending else seen_as.label),
        ticking=ticking,
        budget_seconds=kit.budget_seconds,
        used_seconds=round(timer.used_at(now), 3),
        left_seconds=round(timer.left_at(now), 3),
    )


def own_kit_rows(member: Member, page: int) -> Paged[KitRow]:
    """Work in hand first, then practice, then the rest, and finished kits last."""
    finish_expired(member.campaign)
    states = (State.RUNNING, State.PAUSED, State.NEW, State.FINISHED)
    urgency = Case(*(When(state=state, then=place) for place, state in enumerate(states)))
    kits = member.campaign.kits.filter(annotator=member.user_id).select_related("query")
    return paged(kits.order_by(urgency, "-practice", "pk"), page, kit_row)
