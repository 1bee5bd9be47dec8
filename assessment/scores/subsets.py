"""Named subsets of a campaign's queries."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction

from annotator.campaigns.models import Campaign, Member, Role
from assessment.scores.models import Subset
from core.faults import Missing, Refused

UNKNOWN_NAMED = 20


@dataclass(frozen=True)
class SubsetRow:
    id: int
    name: str
    queries: list[str]


def subset_row(subset: Subset) -> SubsetRow:
    return SubsetRow(subset.pk, subset.name, [query.code for query in subset.queries.all()])


def subset_rows(campaign: Campaign) -> list[SubsetRow]:
    return list(map(subset_row, campaign.subsets.order_by("name").prefetch_related("queries")))


def subset_codes(campaign: Campaign, name: str) -> frozenset[str]:
    subset = campaign.subsets.filter(name=name).first()
    if not subset:
        raise Missing(f"There is no subset named {name}.")
    return frozenset(subset_row(subset).queries)


@transaction.atomic
def create_subset(name: str, codes: Collection[str], *, actor: Member) -> Subset:
    actor.require(Role.COORDINATOR)
    ids = dict(actor.campaign.queries.values_list("code", "pk"))
    if unknown := sorted(set(codes) - ids.keys()):
        raise Refused(f"The campaign has no query {', '.join(unknown[:UNKNOWN_NAMED])}.")
    if not codes:
        raise Refused("Choose at least one query.")
    subset, created = Subset.objects.get_or_create(campaign=actor.campaign, name=name)
    if not created:
        raise Refused(f"There is a subset named {name} already.")
    subset.queries.set([ids[code] for code in codes])
    actor.log("subset.created", name=name, queries=sorted(codes))
    return subset


@transaction.atomic
def delete_subset(subset_id: int, *, actor: Member) -> None:
    actor.require(Role.COORDINATOR)
    subset = actor.campaign.subsets.get(pk=subset_id)
    actor.log("subset.deleted", name=subset.name)
    subset.delete()
