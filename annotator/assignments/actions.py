"""Handing out a campaign's queries as kits."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from annotator.assignments.spread import spread
from annotator.campaigns.models import Campaign, Member, Query, Role
from annotator.kits.actions import assign_kits
from annotator.kits.models import Ending, Kit
from annotator.links.groups import kit_queries
from core.faults import Missing, Refused
from core.people.models import User


def production_kits(campaign: Campaign) -> QuerySet[Kit]:
    """The kits that count towards a query's overlap and the campaign's progress."""
    return campaign.kits.filter(practice=False).exclude(ending=Ending.REASSIGNED)


def annotators_of(campaign: Campaign) -> list[Member]:
    members = campaign.members.filter(is_annotator=True).select_related("user")
    return sorted(members, key=lambda member: str(member).casefold())


def annotators_named(campaign: Campaign, usernames: Sequence[str]) -> list[User]:
    users = {member.user.username: member.user for member in annotators_of(campaign)}
    if not usernames:
        raise Refused("Choose at least one annotator.")
    if unknown := [name for name in usernames if name not in users]:
        raise Missing(f"{unknown[0]} is not one of the campaign's annotators.")
    return [users[name] for name in dict.fromkeys(usernames)]


def queries_coded(campaign: Campaign, codes: Sequence[str]) -> list[Query]:
    queries = {query.code: query for query in kit_queries(campaign)}
    if not codes:
        raise Refused("Choose at least one query.")
    if unknown := [code for code in codes if code not in queries]:
        raise Missing(f"The campaign has no query {unknown[0]} to assign.")
    return [queries[code] for code in dict.fromkeys(codes)]


@transaction.atomic
def spread_kits(
    people: Sequence[User], overlap: int, *, seconds: int | None = None, actor: Member
) -> list[Kit]:
    """Bring every query up to `overlap` annotators. Returns the new kits."""
    actor.require(Role.COORDINATOR)
    campaign = actor.campaign.lock()
    queries = {query.pk: query for query in kit_queries(campaign)}
    if not queries:
        raise Refused("The campaign has no queries yet.")
    holders: dict[int, list[int]] = {pk: [] for pk in queries}
    for query, person in production_kits(campaign).values_list("query", "annotator"):
        if query in holders:
            holders[query].append(person)
    users = {user.pk: user for user in people}
    sites = {user: site.casefold() for user, site in campaign.members.values_list("user", "site")}
    # Someone who practised on a query, or handed it on, cannot have it again.
    barred = set(campaign.kits.values_list("query", "annotator"))
    for pk, held in holders.items():
        within_reach = len(held) + sum((pk, person) not in barred for person in users)
        if within_reach < overlap:
            raise Refused(
                f"Only {within_reach} can annotate {queries[pk].name}, and the overlap is "
                f"{overlap}. Choose more annotators or a smaller overlap."
            )
    pairs = spread(holders, list(users), sites, overlap, barred)
    if not pairs:
        raise Refused(f"Every query already has an overlap of at least {overlap}.")
    chosen = [(queries[query], users[person]) for query, person in pairs]
    return assign_kits(chosen, seconds=seconds, actor=actor)
