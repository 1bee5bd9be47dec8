"""Who someone is in a campaign."""

from typing import Literal

from django.db.models import Q, QuerySet

from annotator.campaigns.models import Campaign, Member
from core.faults import Forbidden, Missing
from core.jobs.models import Job
from core.people.models import User
from core.prepared import Given, Prepared

HAS_A_ROLE = Q(is_annotator=True) | Q(is_assessor=True) | Q(is_coordinator=True)

# Every request to a campaign makes both.
_campaign = Prepared(lambda: Campaign.objects.filter(name=Given("name")))
_member = Prepared(lambda: Member.objects.filter(user=Given("user"), campaign=Given("campaign")))


def campaign_named(name: str) -> Campaign:
    if campaign := _campaign.first(Campaign, name=name):
        return campaign
    raise no_such_campaign(name)


def no_such_campaign(name: str) -> Missing:
    return Missing(f"There is no campaign named {name}.")


def member_of(campaign_name: str, user: User) -> Member:
    """To an outsider, a campaign does not exist. An administrator coordinates every one."""
    campaign = campaign_named(campaign_name)
    member = _member.first(Member, user=user.pk, campaign=campaign.pk) or Member()
    member.campaign, member.user = campaign, user
    member.is_coordinator |= user.is_superuser
    if not member.roles:
        raise no_such_campaign(campaign_name)
    return member


def operator(campaign: Campaign, user: User | None = None) -> Member:
    """The actor for the command line and for jobs, whose starter's role was already checked."""
    return Member(campaign=campaign, user_id=user.pk if user else None, is_coordinator=True)


def job_actor(job: Job) -> Member:
    return operator(Campaign.objects.get(pk=job.scope or 0), job.actor)


def campaigns_of(user: User) -> QuerySet[Campaign]:
    campaigns = Campaign.objects.order_by("name")
    if user.is_superuser:
        return campaigns
    return campaigns.filter(pk__in=user.memberships.filter(HAS_A_ROLE).values("campaign"))


def require_coordinator_of_all(actor: Member, shared: Literal["corpus", "kb"]) -> None:
    """An import changes what every campaign on that corpus or knowledge base sees."""
    sharing = Campaign.objects.filter(**{shared: getattr(actor.campaign, shared)})
    coordinated = actor.user.memberships.filter(is_coordinator=True).values("campaign")
    if not actor.user.is_superuser and sharing.exclude(pk__in=coordinated).exists():
        raise Forbidden(
            "A campaign that you do not coordinate uses this too. An administrator can add to it."
        )
