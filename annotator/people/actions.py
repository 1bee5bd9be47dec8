"""Bringing people into a campaign.

A coordinator never sets a password and never looks up an account: they hand out a link, and its
holder decides which account joins. So nobody gains an account that also works elsewhere.
"""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.campaigns.access import HAS_A_ROLE, operator
from annotator.campaigns.actions import set_roles
from annotator.campaigns.models import Member, Role
from annotator.people.models import Invitation
from annotator.people.table import Invitee
from core.events import Event
from core.faults import Missing
from core.people.actions import add_user, new_user
from core.people.models import User, digest_of

ACCEPTED = "invitation.accepted"
LIFETIME = timedelta(days=14)
NO_INVITATION = (
    "This invitation has been used, has expired or was withdrawn. Ask for a new link, "
    "or sign in if you have already joined."
)


@transaction.atomic
def invite(people: Sequence[Invitee], *, actor: Member) -> list[str | None]:
    """The secret of each one's link, or None where that address is already a member or invited."""
    actor.require(Role.COORDINATOR)
    invited = usable(actor.campaign.invitations.all(), timezone.now())
    members = actor.campaign.members.filter(HAS_A_ROLE)
    joined = Event.objects.filter(
        scope=actor.campaign_id, kind=ACCEPTED, actor__in=members.values("user")
    )
    addresses = [
        *invited.values_list("email", flat=True),
        *members.values_list("user__email", flat=True),
        *(event.data["email"] for event in joined),
    ]
    present = {address.casefold() for address in addresses if address}
    links: list[str | None] = []
    invitations = []
    for person in people:
        person.check()
        if person.email.casefold() in present:
            links.append(None)
            continue
        invitation = Invitation(
            campaign=actor.campaign,
            name=person.name,
            email=person.email,
            site=person.site,
            roles=[role for role in Role if role in person.roles],
        )
        links.append(issue(invitation, actor))
        invitations.append(invitation)
    if Invitation.objects.bulk_create(invitations):
        actor.log("people.invited", people=list(map(str, invitations)))
    return links


def issue(invitation: Invitation, inviter: Member) -> str:
    secret = secrets.token_urlsafe(24)
    invitation.digest = digest_of(secret)
    invitation.inviter = inviter.person
    invitation.expires = timezone.now() + LIFETIME
    return secret


@transaction.atomic
def renew_invitation(invitation_id: int, *, actor: Member) -> str:
    """A new secret. The old link stops working."""
    actor.require(Role.COORDINATOR)
    invitation = actor.campaign.invitations.select_for_update().get(pk=invitation_id)
    secret = issue(invitation, actor)
    invitation.save()
    actor.log("invitation.renewed", person=str(invitation))
    return secret


@transaction.atomic
def withdraw_invitation(invitation_id: int, *, actor: Member) -> None:
    actor.require(Role.COORDINATOR)
    invitation = actor.campaign.invitations.get(pk=invitation_id)
    actor.log("invitation.withdrawn", person=str(invitation))
    invitation.delete()


def usable(invitations: QuerySet[Invitation], now: datetime) -> QuerySet[Invitation]:
    """A link dies with its maker's role, or a dismissed coordinator could let themselves back."""
    coordinates = Member.objects.filter(
        campaign=OuterRef("campaign"), user=OuterRef("inviter"), is_coordinator=True
    )
    entitled = (Q(Exists(coordinates)) | Q(inviter__is_superuser=True)) & Q(inviter__is_active=True)
    return invitations.filter(entitled | Q(inviter=None), expires__gt=now)


def open_invitation(secret: str, now: datetime) -> Invitation:
    found = usable(Invitation.objects.filter(digest=digest_of(secret)), now).first()
    if not found:
        raise Missing(NO_INVITATION)
    return found


def accept_invitation(secret: str, user: User) -> Member:
    """Someone who is already a member keeps their roles and gains the invitation's."""
    with transaction.atomic():
        invitation = open_invitation(secret, timezone.now())
        if not Invitation.objects.filter(digest=invitation.digest).delete()[0]:
            raise Missing(NO_INVITATION)
        before = invitation.campaign.members.filter(user=user).first() or Member()
        roles = {*before.roles, *map(Role, invitation.roles)}
        site = invitation.site or before.site
        member = set_roles(user, roles, site=site, actor=operator(invitation.campaign))
        member.log(ACCEPTED, invited=str(invitation), email=invitation.email)
        return member


def accept_as_new_user(
    secret: str, *, username: str, password: str, name: str = "", email: str = ""
) -> Member:
    """The invitation's address never reaches the account: its maker could reset the password."""
    invitation = open_invitation(secret, timezone.now())
    user = new_user(username, password, name or invitation.name, email)
    with transaction.atomic():
        return accept_invitation(secret, add_user(user, actor=None))


def known_people(member: Member) -> QuerySet[User]:
    """Those whom a coordinator may add directly: people of the campaigns that they coordinate."""
    people = User.objects.filter(is_active=True).order_by("username")
    if not member.person or member.user.is_superuser:
        return people
    mine = member.user.memberships.filter(is_coordinator=True).values("campaign")
    return people.filter(pk__in=Member.objects.filter(campaign__in=mine).values("user"))
