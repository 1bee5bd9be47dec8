"""Choosing queries: sampling a name's documents, rejecting bad ones, and creating the rest."""

import re
from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from annotator.campaigns.models import Campaign, Member, Query, Role, Task
from annotator.campaigns.queries import add_queries
from annotator.kbp import records, slots
from annotator.known.actions import kb_fillers
from annotator.known.infobox import PLACE_SLOT
from annotator.selection.listings import tagged_names
from annotator.selection.models import Pick, RejectedName
from annotator.selection.sampling import pick_at, sample
from core.database import update_rows
from core.faults import Conflict, Refused
from search.corpus.documents import get_document
from search.kb.finding import get_entity
from search.kb.spelling import MAX_NAME_LENGTH

MAX_SAMPLE = 20
# From this year on, queries name no KB entry.
FIRST_YEAR_WITHOUT_KB = 2014


def names_kb_entries(campaign: Campaign) -> bool:
    return campaign.task == Task.SLOT_FILLING and campaign.year < FIRST_YEAR_WITHOUT_KB


def _lock(actor: Member) -> Campaign:
    actor.require(Role.COORDINATOR)
    actor.campaign.lock()
    return actor.campaign


def _open_picks(campaign: Campaign, name: str) -> QuerySet[Pick]:
    return campaign.picks.filter(name=name, query=None)


def sample_name(name: str, size: int = MAX_SAMPLE, *, actor: Member) -> list[Pick]:
    """Top a name's sample up to `size`. For slot filling one document is kept, as its reference."""
    actor.require(Role.COORDINATOR)
    campaign = actor.campaign
    earlier = campaign.picks.filter(name=name)
    seen = {*earlier.values_list("docid", flat=True)}
    seen.update(campaign.queries.filter(name=name).values_list("docid", flat=True))
    picks = sample(campaign, name, size, seen)
    if not picks:
        raise Refused(f"No {'other ' if seen else ''}document has “{name}”, spelled just so.")
    like = earlier.first() or tagged_names(campaign).filter(text=name).first()
    with transaction.atomic():
        _lock(actor)
        if RejectedName.objects.filter(campaign=campaign, text=name).exists():
            raise Conflict(f"“{name}” was rejected. Restore it first.")
        kept = earlier.filter(kept=True).count()
        if kept >= size:
            raise Conflict(f"“{name}” has {kept} documents already. Reject some first.")
        picks = picks[: size - kept]
        for number, pick in enumerate(picks):
            pick.entity_type = like.entity_type if like else ""
            pick.node_id = getattr(like, "node_id", "")
            pick.kept = campaign.task == Task.LINKING or kept + number == 0
        Pick.objects.bulk_create(picks, ignore_conflicts=True)
        actor.log("name.sampled", name=name, documents=len(picks))
    return picks


@transaction.atomic
def reject_name(name: str, rejected: bool, reason: str = "", *, actor: Member) -> None:
    """Rejecting a name drops its sample. Queries already made from it stay."""
    campaign = _lock(actor)
    RejectedName.objects.filter(campaign=campaign, text=name).delete()
    if rejected:
        RejectedName.objects.create(campaign=campaign, text=name, reason=reason)
        _open_picks(campaign, name).delete()
    actor.log("name.rejected" if rejected else "name.restored", name=name, reason=reason)


@transaction.atomic
def describe_name(name: str, entity_type: str, node_id: str = "", *, actor: Member) -> None:
    """Give every sampled mention of a name this type and, for slot filling, this KB entry."""
    campaign = _lock(actor)
    _check_entry(campaign, node_id)
    _open_picks(campaign, name).update(entity_type=entity_type, node_id=node_id)
    actor.log("name.described", name=name, type=entity_type, entry=node_id)


@transaction.atomic
def change_pick(
    pick_id: int, *, kept: bool | None = None, entity_type: str | None = None, actor: Member
) -> Pick:
    campaign = _lock(actor)
    pick = campaign.picks.get(pk=pick_id)
    if pick.query_id:
        raise Conflict("This mention is already a query.")
    if kept and campaign.task == Task.SLOT_FILLING:
        _open_picks(campaign, pick.name).update(kept=False)
    pick.kept = pick.kept if kept is None else kept
    pick.entity_type = pick.entity_type if entity_type is None else entity_type
    pick.save()
    actor.log(
        "mention.changed", name=pick.name, docid=pick.docid, kept=pick.kept, type=pick.entity_type
    )
    return pick


@transaction.atomic
def create_queries(*, actor: Member) -> list[Query]:
    """Make a query of each mention that is kept."""
    picks = _lock(actor).picks.filter(kept=True, query=None).order_by("name", "docid")
    if not picks:
        raise Refused("No mention is waiting. Sample a name's documents first.")
    return _create(list(picks), actor)


@transaction.atomic
def query_from_selection(
    span: records.Span, entity_type: str, node_id: str = "", *, actor: Member
) -> Query:
    campaign = _lock(actor)
    document = get_document(campaign.corpus_id, span.docid)
    if not 0 <= span.start <= span.end < len(document.raw):
        raise Refused(f"{span.start}-{span.end} is not a span of {span.docid}.")
    pick = pick_at(campaign, document, (span.start, span.end))
    if not (0 < len(pick.name) <= MAX_NAME_LENGTH and pick.name.isprintable()):
        raise Refused(f"Select a name, of 1 to {MAX_NAME_LENGTH} characters.")
    _check_entry(campaign, node_id)
    if twin := campaign.queries.filter(**span._asdict()).first():
        raise Conflict(f"This mention is already query {twin.code}.")
    campaign.picks.filter(**span._asdict()).delete()
    pick.entity_type, pick.node_id = entity_type, node_id
    pick.save()
    return _create([pick], actor)[0]


def _check_entry(campaign: Campaign, node_id: str) -> None:
    if node_id and not names_kb_entries(campaign):
        raise Refused("This campaign's queries name no KB entry.")
    if node_id:
        get_entity(campaign.kb_id, node_id)


def _create(picks: Sequence[Pick], actor: Member) -> list[Query]:
    campaign = actor.campaign
    linking = campaign.task == Task.LINKING
    untyped = sorted({p.name for p in picks if p.entity_type not in slots.ENTITY_TYPES})
    if untyped and not linking:
        names = ", ".join(untyped[:10])
        raise Refused(f"Slot filling needs the type PER or ORG. Set it for: {names}.")
    prefix = "EL_ENG_" if linking else "SF_ENG_"
    codes = campaign.queries.values_list("code", flat=True)
    numbers = [int(m[1]) for code in codes if (m := re.fullmatch(prefix + "([0-9]{1,9})", code))]
    drafts = [
        Query(
            code=f"{prefix}{number:05}",
            name=pick.name,
            entity_type=pick.entity_type,
            docid=pick.docid,
            start=pick.start,
            end=pick.end,
            node_id=pick.node_id,
        )
        for number, pick in enumerate(picks, max(numbers, default=0) + 1)
    ]
    if names_kb_entries(campaign):
        # As in the official queries, a single-valued slot that the KB fills is closed. Not a place,
        # since a lone country may have been taken for a town, and a query cannot be changed.
        for known in kb_fillers(campaign, drafts):
            closes = campaign.rules.slots[known.slot].single and not PLACE_SLOT.search(known.slot)
            if closes and known.slot not in known.query.ignore:
                known.query.ignore.append(known.slot)
    queries = add_queries([draft.record for draft in drafts], actor=actor)
    update_rows(Pick, ["query_id"], [(q.pk, p.pk) for q, p in zip(queries, picks, strict=True)])
    return queries
