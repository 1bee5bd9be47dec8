"""Who has qualified, what they missed, and how they fare on gold items."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F

from annotator.campaigns.models import Campaign, Member
from assessment.judging.evidence import Passage, cited, passages_of, sources_of
from assessment.methods.agreement.estimate import Estimate, proportion
from assessment.pool.items import Pooled
from assessment.pool.models import VERDICTS, Judgment, Pool, Purpose
from assessment.qualification.actions import PASS_MARK, answers_of, attempts_of
from assessment.qualification.models import Attempt, Reference

RECENT = 20
NOT_STARTED = "not_started"
NOT_NEEDED = "not_needed"


@dataclass(frozen=True)
class Miss:
    entity: str
    slot: str
    filler: str
    given: str
    expected: str
    passages: list[Passage]


@dataclass(frozen=True)
class Result:
    """`state` is not_needed, not_started, open, passed, failed, retry or waived."""

    state: str
    pass_mark: float | None
    total: int
    answered: int = 0
    right: int | None = None
    misses: tuple[Miss, ...] = ()


@dataclass(frozen=True)
class Candidate:
    username: str
    name: str
    state: str
    tries: int
    right: int | None
    total: int | None
    ended: datetime | None


@dataclass(frozen=True)
class Qualification:
    pass_mark: float | None
    size: int
    assessors: list[Candidate]


@dataclass(frozen=True)
class Drift:
    """Agreement with the gold items. `steps` is the share right in each 20 of them in turn."""

    name: str
    overall: Estimate
    recent: Estimate
    drifting: bool
    steps: list[float]


@dataclass(frozen=True)
class Gold:
    share: float
    size: int
    mark: float
    assessors: list[Drift]


def _size(campaign: Campaign, use: Reference.Use) -> int:
    return Reference.objects.filter(campaign=campaign, use=use).count()


def result_of(member: Member) -> Result:
    pass_mark = Pool.objects.get(pk=member.campaign_id).pass_mark
    if pass_mark is None:
        return Result(NOT_NEEDED, None, 0)
    if not (attempt := attempts_of(member).last()):
        return Result(NOT_STARTED, pass_mark, _size(member.campaign, Reference.Use.TEST))
    answered = len(answers_of(attempt)) if attempt.right is None else attempt.total
    misses = () if attempt.right is None else _misses(attempt, member.campaign)
    return Result(attempt.state, pass_mark, attempt.total, answered, attempt.right, misses)


def _misses(attempt: Attempt, campaign: Campaign) -> tuple[Miss, ...]:
    missed = attempt.questions.exclude(given=F("expected")).order_by("pk")
    columns = (f"item__{name}" for name in Pooled._fields)
    rows = [
        (name, given, expected, Pooled(*item))
        for name, given, expected, *item in missed.values_list(
            "item__query__name", "given", "expected", *columns
        )
    ]
    sources = sources_of(campaign, (docid for *_, item in rows for docid in cited(item)))
    return tuple(
        Miss(name, item.slot, item.filler, given, expected, passages_of(item, name, sources))
        for name, given, expected, item in rows
    )


def qualification_of(campaign: Campaign) -> Qualification:
    pass_mark = Pool.objects.get(pk=campaign.pk).pass_mark
    attempts: dict[int, list[Attempt]] = defaultdict(list)
    for attempt in Attempt.objects.filter(campaign=campaign).order_by("pk"):
        attempts[attempt.assessor_id].append(attempt)
    candidates = []
    assessors = campaign.members.filter(is_assessor=True).select_related("user")
    for member in assessors.order_by("user__username"):
        own = attempts[member.user_id]
        sat = [attempt for attempt in own if attempt.right is not None]
        untested = NOT_NEEDED if pass_mark is None else NOT_STARTED
        candidates.append(
            Candidate(
                member.user.username,
                str(member.user),
                own[-1].state if own else untested,
                len(sat),
                *((sat[-1].right, sat[-1].total, sat[-1].ended) if sat else (None, None, None)),
            )
        )
    return Qualification(pass_mark, _size(campaign, Reference.Use.TEST), candidates)


def gold_of(campaign: Campaign) -> Gold:
    """Each answer is held to the item's verdict of today, so a corrected key corrects this too."""
    pool = Pool.objects.get(pk=campaign.pk)
    mark = pool.pass_mark or PASS_MARK
    judgments = Judgment.objects.current().filter(
        campaign=campaign, purpose=Purpose.GOLD, item__verdict__in=VERDICTS
    )
    answers: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for username, name, given, expected in judgments.order_by("pk").values_list(
        "assessor__username", "assessor__name", "verdict", "item__verdict"
    ):
        answers[username, name].append(given == expected)
    drifts = [
        _drift(name or username, rights, mark)
        for (username, name), rights in sorted(answers.items())
    ]
    return Gold(pool.gold_share, _size(campaign, Reference.Use.GOLD), mark, drifts)


def _drift(name: str, rights: list[bool], mark: float) -> Drift:
    recent = proportion(sum(rights[-RECENT:]), len(rights[-RECENT:]))
    ends = range(RECENT, len(rights) + 1, RECENT)
    return Drift(
        name,
        proportion(sum(rights), len(rights)),
        recent,
        # Only when the whole interval is under the mark, since a few slips are chance.
        recent.high is not None and recent.high < mark,
        [sum(rights[end - RECENT : end]) / RECENT for end in ends],
    )
