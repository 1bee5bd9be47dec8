from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from django.urls import reverse
from django.utils import timezone
from pydantic import Field, StringConstraints

from annotator.campaigns.actions import set_roles
from annotator.campaigns.models import Role
from annotator.campaigns.views import CampaignApi
from annotator.people import actions, listings, table
from core.downloads import csv_download
from core.faults import Missing, Refused
from core.letter_case import in_any_case
from core.people.authentication import sign_in
from core.web.api import Api
from core.web.inputs import Input, Password, Upload
from core.web.wire import JsonParser

Site = Annotated[str, Field(max_length=100)]


class Membership(Input):
    """With no roles the person is out of the campaign. Their work stays."""

    username: str
    roles: list[Role]
    site: Site = ""


class NewInvitation(Input):
    name: str = ""
    email: str = ""
    roles: list[Role]
    site: Site = ""


class PeopleTable(Input):
    """A file or pasted text. `roles` are for the rows that name none."""

    file: Upload | None = None
    text: Annotated[str, StringConstraints(max_length=table.MAX_BYTES, strip_whitespace=False)] = ""
    roles: list[Role] = []


class Acceptance(Input):
    """With a user name, a new account joins. Without, the one that is signed in does."""

    username: str = ""
    password: Password = ""
    name: str = ""
    email: str = ""


@dataclass(frozen=True)
class Link:
    link: str


@dataclass(frozen=True)
class Invited:
    """`link` is null for an address that is already a member or invited."""

    name: str
    email: str
    roles: list[str]
    site: str
    link: str | None


@dataclass(frozen=True)
class InvitedTable:
    people: list[Invited]
    csv: str


@dataclass(frozen=True)
class Offer:
    campaign: str
    name: str
    email: str
    roles: list[str]


@dataclass(frozen=True)
class Joined:
    campaign: str


def offer_of(secret: str) -> Offer:
    invitation = actions.open_invitation(secret, timezone.now())
    return Offer(invitation.campaign.name, invitation.name, invitation.email, invitation.roles)


class PeopleApi(CampaignApi):
    def get(self) -> listings.People:
        """The campaign's members and open invitations."""
        return listings.people_of(self.member)

    def put(self, body: Membership) -> listings.MemberRow:
        """Set the roles and site of a member, or of someone whom you coordinate elsewhere."""
        user = (
            actions.known_people(self.member).filter(in_any_case("username", body.username)).first()
        )
        if not user:
            raise Missing(f"Nobody named {body.username} works in your campaigns. Invite them.")
        return listings.member_row(set_roles(user, body.roles, site=body.site, actor=self.member))


class InvitingApi(CampaignApi):
    def link(self, secret: str) -> str:
        return self.link_to(reverse("join", args=[secret]))

    def invite(self, people: Sequence[table.Invitee]) -> list[Invited]:
        secrets = actions.invite(people, actor=self.member)
        return [
            Invited(name, email, list(roles), site, secret and self.link(secret))
            for (name, email, roles, site), secret in zip(people, secrets, strict=True)
        ]


class InvitationsApi(InvitingApi):
    def post(self, body: NewInvitation) -> Link:
        """Invite one person. The link is shown only this once."""
        (invited,) = self.invite([table.Invitee(body.name, body.email, body.roles, body.site)])
        if not invited.link:
            raise Refused(f"{body.email} is already a member or has an invitation.")
        return Link(invited.link)


class InvitationTableApi(InvitingApi):
    def post(self, body: PeopleTable) -> InvitedTable:
        """Invite everyone in a table with the columns name, email, roles and site."""
        if body.file and body.text.strip():
            raise Refused("Give a file or pasted text, not both.")
        source, text = "The pasted table", body.text
        if body.file:
            source = body.file.name or "The file"
            text = table.table_text(body.file.read(table.MAX_BYTES + 1), source)
        people = self.invite(table.read_people(text, source, body.roles))
        rows = [(one.name, one.email, " ".join(one.roles), one.site, one.link) for one in people]
        sheet = csv_download("invitations.csv", (*table.Invitee._fields, "link"), rows)
        return InvitedTable(people, str(sheet.content))


class InvitationApi(InvitingApi):
    def post(self, invitation: int) -> Link:
        """Make a new link for an invitation. The old one stops working."""
        return Link(self.link(actions.renew_invitation(invitation, actor=self.member)))

    def delete(self, invitation: int) -> None:
        """Withdraw an invitation."""
        actions.withdraw_invitation(invitation, actor=self.member)


class JoinApi(Api):
    permission_classes = ()
    # Another site's page cannot send JSON here, so it cannot sign a visitor in.
    parser_classes = (JsonParser,)

    def get(self, secret: str) -> Offer:
        """What an invitation offers."""
        return offer_of(secret)

    def post(self, secret: str, body: Acceptance) -> Joined:
        """Accept an invitation."""
        if body.username:
            member = actions.accept_as_new_user(secret, **body.model_dump())
            sign_in(self.request, member.user)
        elif self.request.user.is_authenticated:
            member = actions.accept_invitation(secret, self.user)
        else:
            raise Refused("Choose a user name and a password, or sign in first.")
        return Joined(member.campaign.name)
