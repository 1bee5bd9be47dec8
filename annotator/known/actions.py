"""Keeping each query's known fillers: from the knowledge base, and as a coordinator enters them."""

from collections.abc import Sequence

from django.db import transaction

from annotator.campaigns.access import job_actor
from annotator.campaigns.models import Campaign, KnownFiller, Member, Query, Role, Task
from annotator.kbp.slots import Slot
from annotator.known.infobox import built_in_fields, fillers_from
from annotator.known.models import SlotFields
from core.database import in_batches
from core.faults import Conflict, Refused
from core.jobs.actions import Outcome
from core.jobs.models import Job
from core.letter_case import in_any_case
from core.progress import Progress
from search.kb.finding import entities_by_id
from search.kb.models import Entity


def import_kb_job(job: Job, progress: Progress) -> Outcome:
    from search.kb.importing import import_kb

    actor = job_actor(job)
    imported = import_kb(actor.campaign.kb, job.paths, progress)
    actor.log("kb.imported", added=imported.added, replaced=imported.replaced)
    return Outcome(str(imported), imported.warnings)


def field_mapping(campaign: Campaign) -> dict[Slot, list[str]]:
    edited = dict(SlotFields.objects.filter(campaign=campaign).values_list("slot", "fields"))
    slots = campaign.rules.slots.values()
    return {slot: edited.get(slot.name, built_in_fields(slot)) for slot in slots}


def kb_fillers(campaign: Campaign, queries: Sequence[Query]) -> list[KnownFiller]:
    """What the knowledge base says of these queries' entries, unsaved."""
    entities = entities_by_id(campaign.kb_id, {query.node_id for query in queries})
    facts = {node_id: entity.facts for node_id, entity in entities.items()}
    linked = {to for own in facts.values() for fact in own for _, to in fact.links}
    classes = Entity.objects.filter(kb=campaign.kb_id).values_list("node_id", "infobox")
    infoboxes = dict(row for ids in in_batches(linked) for row in classes.filter(node_id__in=ids))
    mapping = field_mapping(campaign)
    return [
        KnownFiller(query=query, slot=slot, text=text, source=KnownFiller.Source.KB)
        for query in queries
        for slot, text in fillers_from(
            facts.get(query.node_id, []),
            {
                slot: names
                for slot, names in mapping.items()
                if slot.entity_type == query.entity_type
            },
            infoboxes,
        )
    ]


@transaction.atomic
def refresh_known(campaign: Campaign) -> None:
    if campaign.task != Task.SLOT_FILLING:
        return
    campaign.lock()
    KnownFiller.objects.filter(query__campaign=campaign, source=KnownFiller.Source.KB).delete()
    for queries in in_batches(campaign.queries.exclude(node_id="")):
        KnownFiller.objects.bulk_create(kb_fillers(campaign, queries))


@transaction.atomic
def map_fields(slot: str, fields: Sequence[str], *, actor: Member) -> None:
    actor.require(Role.COORDINATOR)
    if slot not in actor.campaign.rules.slots:
        raise Refused(f"The campaign has no slot {slot}.")
    SlotFields.objects.update_or_create(
        campaign=actor.campaign, slot=slot, defaults={"fields": list(fields)}
    )
    refresh_known(actor.campaign)
    actor.log("mapping.changed", slot=slot, fields=list(fields))


@transaction.atomic
def add_known_fact(code: str, slot: str, text: str, *, actor: Member) -> KnownFiller:
    actor.require(Role.COORDINATOR)
    query = actor.campaign.queries.select_for_update(no_key=True).get(code=code)
    definition = actor.campaign.rules.slots.get(slot)
    if definition is None or definition.entity_type != query.entity_type:
        raise Refused(f"{query.name} has no slot {slot}.")
    if query.known_fillers.filter(in_any_case("text", text), slot=slot).exists():
        raise Conflict(f"“{text}” is already known.")
    actor.log("fact.added", query=code, slot=slot, text=text)
    return query.known_fillers.create(slot=slot, text=text, source=KnownFiller.Source.COORDINATOR)


@transaction.atomic
def remove_known_fact(fact_id: int, *, actor: Member) -> None:
    actor.require(Role.COORDINATOR)
    fact = KnownFiller.objects.get(pk=fact_id, query__campaign=actor.campaign)
    if fact.source == KnownFiller.Source.KB:
        raise Refused("This comes from the knowledge base. Change the infobox mapping instead.")
    actor.log("fact.removed", query=fact.query.code, slot=fact.slot, text=fact.text)
    fact.delete()
