"""Who someone is in a campaign."""

from django.db.models import Q, QuerySet

from annotator.campaigns.models import Campaign, Member
from core.faults import Missing
from core.jobs.models import Job
from core.people.models import User

HAS_A_ROLE = Q(is_annotator=True) | Q(is_assessor=True) | Q(is_coordinator=True)


def campaign_named(name: str) -> Campaign:
    try:
        return Campaign.objects.get(name=name)
    except Campaign.DoesNotExist:
        raise no_such_campaign(name) from None


def no_such_campaign(name: str) -> Missing:
    return Missing(f"There is no campaign named {name}.")


def member_of(campaign_name: str, user: User) -> Member:
    """To an outsider, a campaign does not exist. An administrator coordinates every one."""
    try:
        member = Member.objects.select_related("campaign").get(
            user=user, campaign__name=campaign_name
        )
    except Member.DoesNotExist:
        if not user.is_superuser:
            raise no_such_campaign(campaign_name) from None
        member = Member(campaign=campaign_named(campaign_name))
    member.user = user
    member.is_coordinator |= user.is_superuser
    if not member.roles:
        raise no_such_campaign(campaign_name)
    return member


def operator(campaign: Campaign, user: User | None = None) -> Member:
    """The actor for the command line and for jobs, whose starter's role was already checked."""
    return Member(campaign=campaign, user_id=user and user.pk, is_coordinator=True)


def job_actor(job: Job) -> Member:
    return operator(Campaign.objects.get(pk=job.scope or 0), job.actor)


def campaigns_of(user: User) -> QuerySet[Campaign]:
    campaigns = Campaign.objects.order_by("name")
    if user.is_superuser:
        return campaigns
    return campaigns.filter(pk__in=user.memberships.filter(HAS_A_ROLE).values("campaign"))
