"""What the People page and its API show."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from annotator.campaigns.models import Member
from annotator.people.actions import known_people, usable


@dataclass(frozen=True)
class MemberRow:
    """Someone with no roles has left the campaign."""

    username: str
    name: str
    roles: list[str]
    site: str


@dataclass(frozen=True)
class InvitationRow:
    id: int
    name: str
    email: str
    roles: list[str]
    site: str
    expires: datetime
    lapsed: bool


@dataclass(frozen=True)
class Person:
    username: str
    name: str


@dataclass(frozen=True)
class People:
    """`others` can be added with no invitation, since you coordinate them elsewhere."""

    members: list[MemberRow]
    invitations: list[InvitationRow]
    others: list[Person]


def member_row(member: Member) -> MemberRow:
    return MemberRow(member.user.username, str(member.user), list(member.roles), member.site)


def people_of(viewer: Member) -> People:
    members = viewer.campaign.members.select_related("user")
    invitations = viewer.campaign.invitations.order_by("pk")
    live = set(usable(invitations, timezone.now()).values_list("pk", flat=True))
    others = known_people(viewer).exclude(pk__in=members.values("user"))
    return People(
        sorted(map(member_row, members), key=lambda row: (not row.roles, row.name.casefold())),
        [
            InvitationRow(
                one.pk, one.name, one.email, one.roles, one.site, one.expires, one.pk not in live
            )
            for one in invitations
        ],
        [Person(user.username, str(user)) for user in others],
    )
