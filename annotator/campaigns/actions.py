"""Creating a campaign and saying who works in it."""

from collections.abc import Collection

from django.db import transaction

from annotator.campaigns.access import operator
from annotator.campaigns.models import Campaign, Member, Role, Task
from annotator.kbp.rules import rules_for
from core.faults import Conflict, Refused
from core.letter_case import in_any_case
from core.people.actions import require_administrator
from core.people.models import User
from core.wording import free_name
from search.corpus.models import DEFAULT_CORPUS, Corpus
from search.holdings import check_holding_name
from search.kb.models import DEFAULT_KB, KnowledgeBase


def check_name(name: str, what: str) -> None:
    """Names go into addresses and file names."""
    if not (0 < len(name) <= 100 and name[0].isalnum() and name.isprintable()) or (
        set(name) & set("/\\") or name != name.strip()
    ):
        raise Refused(
            f"A {what}'s name starts with a letter or a digit, has no slash, "
            "and is at most 100 characters long."
        )


def unused_name(model: type[Corpus | KnowledgeBase], wanted: str) -> str:
    return free_name(wanted[:95], lambda name: model.objects.filter(name=name).exists())


@transaction.atomic
def create_campaign(
    name: str,
    year: int,
    *,
    task: Task = Task.SLOT_FILLING,
    corpus: str = DEFAULT_CORPUS,
    kb: str = DEFAULT_KB,
    actor: User | None,
) -> Member:
    """Returns the creator as its coordinator. A corpus or KB of a new name, or none, is empty."""
    require_administrator(actor)
    check_name(name, "campaign")
    corpus, kb = corpus or unused_name(Corpus, name), kb or unused_name(KnowledgeBase, name)
    check_holding_name(corpus, "corpus")
    check_holding_name(kb, "knowledge base")
    if task == Task.SLOT_FILLING:
        rules_for(year)
    elif not 2009 <= year <= 2014:
        raise Refused("Entity linking follows the formats of 2009 to 2014.")
    if Campaign.objects.filter(in_any_case("name", name)).exists():
        raise Conflict(f"There is already a campaign named {name}.")
    campaign = Campaign.objects.create(
        name=name,
        task=task,
        year=year,
        corpus=Corpus.objects.get_or_create(name=corpus)[0],
        kb=KnowledgeBase.objects.get_or_create(name=kb)[0],
    )
    creator = operator(campaign, actor)
    if actor:
        creator.save()
    creator.log("campaign.created", name=name, task=task, year=year)
    return creator


@transaction.atomic
def change_settings(*, actor: Member, **changes: int | bool) -> None:
    actor.require(Role.COORDINATOR)
    for field, value in changes.items():
        setattr(actor.campaign, field, value)
    actor.campaign.save(update_fields=list(changes))
    actor.log("campaign.changed", **changes)


@transaction.atomic
def set_roles(user: User, roles: Collection[Role], *, site: str = "", actor: Member) -> Member:
    """Add a person or change their roles. With none they are out, and their work stays."""
    actor.require(Role.COORDINATOR)
    if user == actor.person and Role.COORDINATOR not in roles and not user.is_superuser:
        raise Refused("You cannot take away your own coordinator's role. Another coordinator can.")
    member, _ = Member.objects.update_or_create(
        campaign=actor.campaign,
        user=user,
        defaults={"site": site} | {f"is_{role}": role in roles for role in Role},
    )
    actor.log("member.changed", person=user.username, roles=member.roles, site=site)
    return member
