"""A campaign's queries, in and out."""

from collections.abc import Sequence
from pathlib import Path

from django.db import transaction

from annotator.campaigns.access import job_actor
from annotator.campaigns.models import Campaign, Member, Query, Role, Task
from annotator.campaigns.signals import queries_added
from annotator.kbp import links, records
from annotator.kbp.queries import read_queries, write_queries
from core.downloads import Download
from core.faults import BadInput, Fault
from core.jobs.actions import Outcome
from core.jobs.models import Job
from core.progress import Progress
from core.wording import counted


def query_records(campaign: Campaign) -> list[records.Query]:
    return [query.record for query in campaign.queries.all()]


@transaction.atomic
def import_queries(paths: Sequence[Path], *, actor: Member) -> list[Query]:
    read = links.read_link_queries if actor.campaign.task == Task.LINKING else read_queries
    return [
        query for path in paths for query in add_queries(read(path), source=str(path), actor=actor)
    ]


@transaction.atomic
def add_queries(
    queries: Sequence[records.Query], *, source: str = "queries", actor: Member
) -> list[Query]:
    """Returns those that were new. Work refers to a query, so a known id may not change."""
    actor.require(Role.COORDINATOR)
    campaign = actor.campaign.lock()
    known = {query.id: query for query in query_records(campaign)}
    if changed := [query.id for query in queries if _differs(query, known.get(query.id, query))]:
        raise BadInput(
            Fault(source, None, f"the campaign already has a different query with the id {code}")
            for code in changed
        )
    added = Query.objects.bulk_create(
        Query(
            campaign=campaign,
            code=query.id,
            name=query.name,
            entity_type=query.entity_type,
            docid=query.docid,
            start=query.start,
            end=query.end,
            node_id=query.node_id,
            ignore=list(query.ignore),
        )
        for query in queries
        if query.id not in known
    )
    if added:
        actor.log("queries.added", count=len(added))
        queries_added.send(Query, actor=actor, queries=added)
    return added


def _differs(given: records.Query, known: records.Query) -> bool:
    """A file may say less of a query than the campaign knows, as the campaign's own file does."""
    unsaid = {
        field: getattr(known, field)
        for field in ("entity_type", "start", "end", "node_id")
        if getattr(given, field) in ("", None)
    }
    return given._replace(**unsaid) not in (known, known._replace(node_id=known.node_id or "NIL"))


def import_queries_job(job: Job, progress: Progress) -> Outcome:
    added = import_queries(job.paths, actor=job_actor(job))
    if not added:
        return Outcome("The campaign has these already.")
    return Outcome(f"Added {counted(len(added), 'query', 'queries')}.")


def queries_file(campaign: Campaign) -> Download:
    queries = query_records(campaign)
    if campaign.task == Task.LINKING:
        xml = links.write_link_queries(queries)
    else:
        xml = write_queries(queries, campaign.rules)
    return Download(f"{campaign.name}-queries.xml", xml, "application/xml")
