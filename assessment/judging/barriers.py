"""What keeps a person from an item."""

from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.lookups import IsNull

from annotator.campaigns.models import Campaign, Member
from annotator.kits.models import Kit
from assessment.judging.models import Skip
from assessment.pool.locking import Terms
from assessment.pool.models import Judgment, Seat
from assessment.qualification.models import Attempt, Question, Reference
from core.prepared import Given, Prepared

QUALIFYING = (Attempt.State.PASSED, Attempt.State.WAIVED)


@Prepared
def _qualifications() -> QuerySet[Any, Any]:
    attempts = Attempt.objects.filter(campaign=Given("campaign"), assessor=Given("user"))
    return attempts.filter(state__in=QUALIFYING).values_list("pk")


def is_qualified(member: Member, terms: Terms) -> bool:
    return terms.pass_mark is None or bool(
        _qualifications(campaign=member.campaign_id, user=member.user_id)
    )


@Prepared
def _annotated() -> QuerySet[Any, Any]:
    kits = Kit.objects.filter(campaign=Given("campaign"), annotator=Given("user"))
    return kits.order_by().values_list("query")


def barred_queries(member: Member) -> set[int]:
    """The ids of the entities that this person annotates, and so may not assess."""
    if member.campaign.annotators_assess_own:
        return set()
    return {query for (query,) in _annotated(campaign=member.campaign_id, user=member.user_id)}


def tested_items(campaign: Campaign) -> set[int]:
    """Assessors learn these items' verdicts in the test, so none can give a blind one."""
    kit = Reference.objects.filter(campaign=campaign, use=Reference.Use.TEST)
    asked = Question.objects.filter(attempt__campaign=campaign)
    return {*kit.values_list("item", flat=True), *asked.values_list("item", flat=True)}


def none_of(rows: QuerySet[Any]) -> IsNull:
    """As `~Exists`, but looked up row by row.

    PostgreSQL makes a join of that, which takes cubic time while it believes the tables empty.
    """
    return IsNull(Subquery(rows.values("pk")[:1]), True)


def not_skipped(user: Any, item: str = "item") -> IsNull:
    return none_of(Skip.objects.filter(assessor=user, item=OuterRef(item)))


def never_met(user: Any, item: str = "item") -> list[IsNull]:
    """Filters for rows whose item this person has not held, judged or skipped."""
    seats = Seat.objects.filter(item=OuterRef(item), holder=user)
    judgments = Judgment.objects.current().filter(item=OuterRef(item), assessor=user)
    return [none_of(seats), none_of(judgments), not_skipped(user, item)]
