"""Setting the test and the gold items, and sitting the test."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from annotator.campaigns.models import Campaign, Member, Role
from assessment.judging.barriers import barred_queries, is_qualified, never_met
from assessment.pool.locking import hold_pool
from assessment.pool.models import QUEUED_PURPOSES, Item, Judgment, Pool, Purpose, Seat
from assessment.qualification.drawing import Drawn, draw
from assessment.qualification.models import Attempt, Question, Reference
from assessment.review.models import Sampled
from core.faults import Conflict, Refused

PASS_MARK = 0.9
State = Attempt.State
Use = Reference.Use


def _drawn(use: Use, size: int, query: str, campaign: Campaign) -> list[Drawn]:
    """This reads the whole key, so it is done before the pool is held."""
    items = campaign.items.filter(Q(reference=None) | Q(reference__use=use))
    if query:
        items = items.filter(query=campaign.queries.get(code=query))
    drawn = draw(campaign, items, size)
    if not drawn:
        raise Refused("There are no judged responses to draw from. Judge some, or import a key.")
    return drawn


def _keep(use: Use, drawn: list[Drawn], campaign: Campaign) -> int:
    """Replace these references, but for any put to the other use meanwhile. Returns how many."""
    references = Reference.objects.filter(campaign=campaign)
    references.filter(use=use).delete()
    taken = set(references.values_list("item", flat=True))
    drawn = [one for one in drawn if one.id not in taken]
    Reference.objects.bulk_create(
        Reference(campaign=campaign, item_id=one.id, use=use) for one in drawn
    )
    return len(drawn)


def set_test(size: int, pass_mark: float = PASS_MARK, *, query: str = "", actor: Member) -> None:
    """Build the test kit, from one entity if `query` is given. Assessors must now pass it."""
    actor.require(Role.COORDINATOR)
    drawn = _drawn(Use.TEST, size, query, actor.campaign)
    with transaction.atomic():
        hold_pool(actor.campaign)
        size = _keep(Use.TEST, drawn, actor.campaign)
        Pool.objects.filter(pk=actor.campaign_id).update(pass_mark=pass_mark)
        _call_off_second_opinions(actor.campaign)
        actor.log("test.set", size=size, pass_mark=pass_mark)


def _call_off_second_opinions(campaign: Campaign) -> None:
    """Those on the test's items, which everyone is about to meet."""
    tested = campaign.items.in_key().filter(reference__use=Use.TEST)
    seats = campaign.seats.filter(item__in=tested, done=False)
    Sampled.objects.filter(item__in=seats.filter(purpose=Purpose.REVIEW).values("item")).delete()
    seats.filter(purpose__in=QUEUED_PURPOSES).delete()


@transaction.atomic
def drop_test(*, actor: Member) -> None:
    actor.require(Role.COORDINATOR)
    Pool.objects.filter(pk=actor.campaign_id).update(pass_mark=None)
    Reference.objects.filter(campaign=actor.campaign, use=Use.TEST).delete()
    actor.log("test.dropped")


def set_gold(share: float, size: int, *, actor: Member) -> None:
    """Draw gold items, and mix them into this share of everyone's work. A share of 0 stops that."""
    actor.require(Role.COORDINATOR)
    drawn = _drawn(Use.GOLD, size, "", actor.campaign) if share else []
    with transaction.atomic():
        hold_pool(actor.campaign)
        size = _keep(Use.GOLD, drawn, actor.campaign) if share else 0
        Pool.objects.filter(pk=actor.campaign_id).update(gold_share=share)
        actor.log("gold.set", share=share, size=size)


def attempts_of(member: Member) -> QuerySet[Attempt]:
    attempts = Attempt.objects.filter(campaign=member.campaign_id, assessor=member.user_id)
    return attempts.order_by("pk")


@transaction.atomic
def start_test(*, actor: Member) -> None:
    """Seat this person on the test kit. Other items stand in for any that they have met."""
    actor.require(Role.ASSESSOR)
    campaign = actor.campaign
    if is_qualified(actor, hold_pool(campaign)):
        raise Conflict("You have no test to take.")
    last = attempts_of(actor).last()
    if last and last.state == State.OPEN:
        return
    if last and last.state == State.FAILED:
        raise Conflict("A coordinator must allow another try.")
    size = Reference.objects.filter(campaign=campaign, use=Use.TEST).count()
    unmet: QuerySet[Item] = campaign.items.filter(*never_met(actor.user_id, "pk"))
    unmet = unmet.exclude(query__in=barred_queries(actor))
    drawn = draw(campaign, unmet.filter(reference__use=Use.TEST), size)
    if len(drawn) < size:
        drawn += draw(campaign, unmet.filter(reference=None), size - len(drawn))
    if not drawn or len(drawn) < size / 2:
        raise Conflict("Too few judged responses are new to you. A coordinator can waive the test.")
    attempt = Attempt.objects.create(campaign=campaign, assessor=actor.user, total=len(drawn))
    # In the order of ids, since that of the draw takes the verdicts in turn.
    drawn.sort(key=lambda one: (one.query, one.slot, one.id))
    Question.objects.bulk_create(
        Question(attempt=attempt, item_id=one.id, expected=one.verdict) for one in drawn
    )
    Seat.objects.bulk_create(
        Seat(campaign=campaign, item_id=one.id, purpose=Purpose.QUALIFICATION, holder=actor.user)
        for one in drawn
    )
    actor.log("test.started", size=len(drawn))


def answers_of(attempt: Attempt) -> dict[int, str]:
    """The verdict given so far on each question, by item."""
    judgments = Judgment.objects.current().filter(
        item__in=attempt.questions.values("item"),
        assessor=attempt.assessor_id,
        purpose=Purpose.QUALIFICATION,
    )
    return dict(judgments.values_list("item", "verdict"))


@transaction.atomic
def hand_in_test(*, actor: Member, now: datetime | None = None) -> None:
    actor.require(Role.ASSESSOR)
    pass_mark = hold_pool(actor.campaign).pass_mark
    if not (attempt := attempts_of(actor).filter(state=State.OPEN).last()) or pass_mark is None:
        raise Conflict("You have no test under way.")
    answers = answers_of(attempt)
    if left := attempt.total - len(answers):
        raise Conflict(f"The test has {left} more to judge.")
    questions = list(attempt.questions.all())
    for question in questions:
        question.given = answers[question.item_id]
    Question.objects.bulk_update(questions, ["given"])
    attempt.right = sum(question.given == question.expected for question in questions)
    attempt.state = State.PASSED if attempt.right / attempt.total >= pass_mark else State.FAILED
    attempt.ended = now or timezone.now()
    attempt.save()
    actor.log(f"test.{attempt.state}", right=attempt.right, total=attempt.total)


def _assessor_named(username: str, actor: Member) -> Member:
    actor.require(Role.COORDINATOR)
    hold_pool(actor.campaign)
    return actor.campaign.members.get(user__username=username, is_assessor=True)


@transaction.atomic
def allow_retry(username: str, *, actor: Member) -> None:
    failed = attempts_of(_assessor_named(username, actor)).filter(state=State.FAILED)
    if not failed.update(state=State.RETRY):
        raise Conflict(f"{username} has no failed test to repeat.")
    actor.log("test.retry_allowed", person=username)


@transaction.atomic
def waive_test(username: str, *, actor: Member) -> None:
    member = _assessor_named(username, actor)
    Attempt.objects.get_or_create(
        campaign=actor.campaign,
        assessor=member.user,
        state=State.WAIVED,
        defaults={"ended": timezone.now()},
    )
    actor.log("test.waived", person=username)
