"""The blind judgments that agreement is computed from."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Q

from annotator.campaigns.models import Campaign
from annotator.kbp.records import NOT_ASSESSED
from assessment.pool.models import KEY_PURPOSES, Judgment, Purpose
from assessment.review.models import Sampled
from core.database import day_of
from core.faults import Missing
from core.people.models import User
from core.web.inputs import Input

# Each assessor's id and verdict, by id.
Votes = tuple[tuple[int, str], ...]


class Scope(Input):
    """`first` alone keeps the items of that assessor; with `second`, only those two count.

    `week` is any day of it. `targeted` adds reviews drawn by verdict or by the model's doubt.
    """

    first: str = ""
    second: str = ""
    slot: str = ""
    week: date | None = None
    targeted: bool = False


class Judged(NamedTuple):
    """`week` is the Monday before the last of the judgments."""

    slot: str
    week: date
    votes: Votes

    @property
    def verdicts(self) -> tuple[str, ...]:
        return tuple([verdict for _, verdict in self.votes])


@dataclass(frozen=True)
class LeftOut:
    """In the whole campaign. `single` counts items, and the others judgments."""

    single: int
    not_assessed: int
    adjudications: int
    targeted_reviews: int
    repeated: int


@dataclass(frozen=True)
class Judgments:
    shared: dict[int, Judged]  # by item, of those with two or more judgments
    decided: dict[int, str]  # the adjudicated verdicts
    people: dict[int, User]
    left_out: LeftOut

    def person(self, username: str) -> int:
        for pk, user in self.people.items():
            if user.username.lower() == username.lower():
                return pk
        raise Missing(f"Nobody named {username} shares a judged item with anyone.")

    def chosen(self, scope: Scope) -> list[int]:
        return [self.person(name) for name in dict.fromkeys((scope.first, scope.second)) if name]

    def within(self, scope: Scope) -> dict[int, Judged]:
        found = self.shared
        if scope.slot:
            found = {item: one for item, one in found.items() if one.slot == scope.slot}
        if scope.week:
            week = monday(scope.week.isoformat())
            found = {item: one for item, one in found.items() if one.week == week}
        if not (chosen := self.chosen(scope)):
            return found
        narrowed = {}
        for item, one in found.items():
            theirs = tuple([vote for vote in one.votes if vote[0] in chosen])
            if len(theirs) == len(chosen):
                narrowed[item] = Judged(one.slot, one.week, theirs) if len(theirs) > 1 else one
        return narrowed


@lru_cache(maxsize=1024)
def monday(day: str) -> date:
    parsed = date.fromisoformat(day)
    return parsed - timedelta(days=parsed.weekday())


def blind_judgments(campaign: Campaign, targeted: bool = False) -> Judgments:
    """Each person's current word on each item. An adjudication changes none of it."""
    # Items drawn because of their verdict would bias every figure.
    biased = Sampled.objects.filter(
        Q(sample__doubted=True) | ~Q(sample__verdict=""), sample__campaign=campaign
    )
    unfit = set() if targeted else set(biased.values_list("item", flat=True))
    rows = (
        Judgment.objects.current()
        .filter(campaign=campaign, purpose__in=KEY_PURPOSES)
        .annotate(day=day_of("at"))
        .order_by("pk")
        .values_list("item", "assessor", "purpose", "verdict", "item__slot", "day")
    )
    votes: defaultdict[int, dict[int, str]] = defaultdict(dict)
    latest, decided = {}, {}
    skipped: Counter[str] = Counter()
    adjudication, review = Purpose.ADJUDICATION.value, Purpose.REVIEW.value
    for item, person, purpose, verdict, slot, day in rows.iterator(5000):
        if purpose == adjudication:
            skipped["adjudications"] += 1
            decided[item] = verdict
        elif verdict == NOT_ASSESSED:
            skipped["not_assessed"] += 1
        elif purpose == review and item in unfit:
            skipped["targeted_reviews"] += 1
        elif person in (said := votes[item]):
            skipped["repeated"] += 1
        else:
            said[person] = verdict
            if len(said) > 1:
                latest[item] = slot, monday(day)
    shared = {
        item: Judged(slot, week, tuple(sorted(votes[item].items())))
        for item, (slot, week) in latest.items()
    }
    return Judgments(
        shared,
        decided,
        User.objects.in_bulk({person for item in shared for person in votes[item]}),
        LeftOut(
            single=len(votes) - len(shared),
            not_assessed=skipped["not_assessed"],
            adjudications=skipped["adjudications"],
            targeted_reviews=skipped["targeted_reviews"],
            repeated=skipped["repeated"],
        ),
    )
