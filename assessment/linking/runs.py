"""Bringing in system runs, and a gold file that was made elsewhere."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from django.db import transaction

from annotator.campaigns.access import job_actor
from annotator.campaigns.models import Member, Role
from annotator.kbp.links import NIL, read_gold, read_link_run
from annotator.kbp.runs import run_name
from assessment.linking.models import Ruling
from assessment.pool.locking import lock_pool
from core.faults import BadInput, Conflict, Fault, Refused
from core.jobs.actions import Outcome
from core.jobs.models import Job
from core.progress import Progress
from core.wording import counted


def import_link_runs(paths: Sequence[Path], *, replace: bool = False, actor: Member) -> Outcome:
    """All of the runs, or none. Each is named for its file."""
    if not (queries := set(actor.campaign.queries.values_list("code", flat=True))):
        raise Refused("The campaign has no queries yet.")
    runs: dict[str, dict[str, str]] = {}
    warnings, faults = [], []
    for path in paths:
        try:
            links, found = read_link_run(path, queries)
        except BadInput as refusal:
            faults += refusal.faults
            continue
        warnings += found
        if runs.setdefault(run_name(path), links) != links:
            faults.append(Fault(str(path), None, "has the same name as another of these runs"))
    if faults:
        raise BadInput(faults)
    add_link_runs(runs, replace=replace, actor=actor)
    return Outcome(f"Imported {counted(len(runs), 'run')}.", warnings)


@transaction.atomic
def add_link_runs(
    runs: Mapping[str, Mapping[str, str]], *, replace: bool = False, actor: Member
) -> None:
    actor.require(Role.COORDINATOR)
    lock_pool(actor.campaign)
    stored = actor.campaign.link_runs
    changed = [run.name for run in stored.filter(name__in=runs) if run.links != runs[run.name]]
    if changed and not replace:
        raise Conflict(f"A different run is named {changed[0]}. Rename the file, or replace it.")
    for name, links in runs.items():
        stored.update_or_create(name=name, defaults={"links": links, "answers": len(links)})
        actor.log("run.imported", run=name, responses=len(links))


@transaction.atomic
def remove_link_run(run_id: int, *, actor: Member) -> None:
    actor.require(Role.COORDINATOR)
    lock_pool(actor.campaign)
    run = actor.campaign.link_runs.get(pk=run_id)
    actor.log("run.removed", run=run.name)
    run.delete()


def import_gold(path: Path, *, actor: Member) -> Outcome:
    """Each line stands as a ruling, over the annotators' links and any earlier ruling."""
    actor.require(Role.COORDINATOR)
    gold = read_gold(path)
    queries = dict(actor.campaign.queries.values_list("code", "pk"))
    if strangers := sorted(gold.keys() - queries.keys()):
        cause = f"{len(strangers):,} of its queries are not the campaign's, such as {strangers[0]}"
        raise BadInput([Fault(str(path), None, cause)])
    with transaction.atomic():
        lock_pool(actor.campaign)
        # Two files may each have a NIL0001, and mean different entities by it.
        batch = Ruling.objects.filter(query__campaign=actor.campaign).count()
        Ruling.objects.bulk_create(
            Ruling(
                query_id=queries[row.query],
                link=NIL if row.is_nil else row.link,
                entity_type=row.entity_type,
                cluster=f"{batch} {row.link}" if row.is_nil else "",
                genre=row.genre,
                web_search=row.web_search,
            )
            for row in gold.values()
        )
        actor.log("gold.imported", file=path.name, queries=len(gold))
    return Outcome(f"Imported the gold links of {len(gold):,} queries.")


def import_link_runs_job(job: Job, progress: Progress, replace: bool) -> Outcome:
    return import_link_runs(job.paths, replace=replace, actor=job_actor(job))


def import_gold_job(job: Job, progress: Progress) -> Outcome:
    return import_gold(job.paths[0], actor=job_actor(job))
