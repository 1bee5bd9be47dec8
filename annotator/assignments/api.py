from dataclasses import dataclass
from itertools import product
from typing import Annotated, Literal

from pydantic import Field

from annotator.assignments import actions, listings
from annotator.assignments.spread import MAX_OVERLAP
from annotator.campaigns.views import CampaignApi
from annotator.kits import actions as kits
from annotator.kits.models import Kit
from core.faults import Conflict
from core.paging import Paged
from core.web.inputs import Input, Minutes, Paging


class KitFilter(Paging):
    text: str = ""
    person: str = ""
    state: Literal["", "new", "started", "finished"] = ""


class ToPeople(Input):
    """`people` are user names. `minutes` replaces the campaign's budget for these kits."""

    people: list[str]
    minutes: Minutes | None = None

    @property
    def seconds(self) -> int | None:
        return self.minutes and self.minutes * 60


class NewKits(ToPeople):
    queries: list[str]


class Spreading(ToPeople):
    overlap: Annotated[int, Field(ge=1, le=MAX_OVERLAP)] = 1


class Extension(Input):
    minutes: Minutes
    reason: Annotated[str, Field(max_length=500)] = ""


class NewHolder(Input):
    person: str


@dataclass(frozen=True)
class Assigned:
    kits: list[int]


def assigned(made: list[Kit]) -> Assigned:
    if not made:
        raise Conflict("They have these kits already.")
    return Assigned([kit.pk for kit in made])


class AssignmentsApi(CampaignApi):
    def get(self, params: KitFilter) -> Paged[listings.Assignment]:
        """Every kit, with its progress."""
        return listings.assignments(self.campaign, **params.model_dump())

    def post(self, body: NewKits) -> Assigned:
        """Give each of these people a kit for each of these queries."""
        queries = actions.queries_coded(self.campaign, body.queries)
        pairs = product(queries, actions.annotators_named(self.campaign, body.people))
        return assigned(kits.assign_kits(pairs, seconds=body.seconds, actor=self.member))


class SpreadApi(CampaignApi):
    def get(self) -> listings.Coverage:
        """How the queries are spread, and each annotator's load."""
        return listings.coverage(self.campaign)

    def post(self, body: Spreading) -> Assigned:
        """Bring every query up to an overlap, with an even load and varied pairs of sites."""
        people = actions.annotators_named(self.campaign, body.people)
        return assigned(
            actions.spread_kits(people, body.overlap, seconds=body.seconds, actor=self.member)
        )


class AssignmentApi(CampaignApi):
    def get(self, kit: int) -> listings.Assignment:
        """A kit's progress."""
        return listings.assignment(self.campaign, kit)

    def delete(self, kit: int) -> None:
        """Withdraw a kit that has not been started."""
        kits.withdraw_kit(kit, actor=self.member)


class ExtendApi(CampaignApi):
    def post(self, kit: int, body: Extension) -> listings.Assignment:
        """Add time to a kit. One whose time had run out is reopened."""
        kits.extend_kit(kit, body.minutes * 60, reason=body.reason, actor=self.member)
        return listings.assignment(self.campaign, kit)


class ReopenApi(CampaignApi):
    def post(self, kit: int) -> listings.Assignment:
        """Reopen a finished kit that has time left."""
        kits.reopen_kit(kit, actor=self.member)
        return listings.assignment(self.campaign, kit)


class ReassignApi(CampaignApi):
    def post(self, kit: int, body: NewHolder) -> listings.Assignment:
        """Hand a kit's query to someone else. Returns their new, empty kit."""
        (person,) = actions.annotators_named(self.campaign, [body.person])
        made = kits.reassign_kit(kit, person, actor=self.member)
        return listings.assignment(self.campaign, made.pk)


class PracticeApi(CampaignApi):
    def post(self, kit: int, body: ToPeople) -> Assigned:
        """Give people practice kits, with this finished kit as the known answer."""
        people = actions.annotators_named(self.campaign, body.people)
        return assigned(kits.assign_practice(kit, people, seconds=body.seconds, actor=self.member))
