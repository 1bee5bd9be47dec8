"""Error categories that reviewers put on cases."""

from dataclasses import dataclass

from django.db import transaction

from annotator.campaigns.models import Campaign, Member, Role
from assessment.review.docket import docket_of
from assessment.review.models import Tag
from core.database import in_batches
from core.faults import Refused


@dataclass(frozen=True)
class TagRow:
    key: str
    title: str
    subject: str
    category: str
    label: str
    person: str


@transaction.atomic
def tag_case(case: str, category: str, *, actor: Member) -> None:
    """An empty category takes the tag off."""
    actor.require(Role.COORDINATOR)
    docket = docket_of(actor.campaign)
    found = docket.case(case)
    if not actor.person:
        raise Refused("A tag is a person's. Sign in to give one.")
    if category and category not in docket.categories:
        raise Refused(f"An error category is one of {', '.join(docket.categories)}.")
    tags = actor.campaign.tags.filter(case=case)
    if category == (tags.values_list("category", flat=True).first() or ""):
        return
    if category:
        Tag.objects.update_or_create(
            campaign=actor.campaign,
            case=case,
            defaults={"category": category, "person": actor.person},
        )
    else:
        tags.delete()
    actor.log("case.tagged", case=case, title=found.title, category=category)


def tag_rows(campaign: Campaign) -> list[TagRow]:
    docket = docket_of(campaign)
    tags = {tag.case: tag for tag in campaign.tags.select_related("person").order_by("pk")}
    return [
        TagRow(
            case.key,
            case.title,
            case.subject,
            tags[case.key].category,
            docket.categories[tags[case.key].category],
            str(tags[case.key].person),
        )
        for batch in in_batches(tags)
        for case in docket.cases(batch)
    ]
