"""Adding, replacing and withdrawing runs. None of these touches a judgment."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from annotator.campaigns.models import Member, Role
from annotator.kbp import records
from assessment.pool.items import items_after, last_item_id
from assessment.pool.locking import lock_pool
from assessment.pool.models import ANSWER_COLUMNS, Run
from assessment.pool.pooling import seat_items, set_responses
from core.faults import Conflict, Refused
from core.people.models import User
from core.wording import counted

MAX_NAME_LENGTH = 200


@dataclass(frozen=True)
class Pooled:
    runs: int
    responses: int
    new_items: int
    unchanged: int

    def __str__(self) -> str:
        if not self.runs:
            return "The campaign has these runs already."
        already = f" {self.unchanged:,} more had not changed." if self.unchanged else ""
        return (
            f"Pooled {counted(self.runs, 'run')}: {counted(self.responses, 'response')},"
            f" {counted(self.new_items, 'new item')}.{already}"
        )


@transaction.atomic
def add_runs(
    runs: Sequence[records.Run],
    *,
    manual: bool = False,
    annotator: User | None = None,
    replace: bool = False,
    actor: Member,
) -> Pooled:
    """With `replace`, a run whose name is known becomes its next version."""
    actor.require(Role.COORDINATOR)
    campaign = actor.campaign
    _check_names([run.name for run in runs])
    lock_pool(campaign)
    known = {row.name: row for row in campaign.runs.all()}
    changed = [run for run in runs if run.name not in known or _differs(known[run.name], run)]
    for row in (known[run.name] for run in changed if run.name in known):
        if row.annotator_id != (annotator and annotator.pk):
            raise Conflict(f"The name {row.name} belongs to another's run. Rename the file.")
        if not replace:
            raise Conflict(
                f"The campaign has a different run named {row.name}. Rename the file, or choose"
                " to replace that run (--replace)."
            )
    responses = {}
    for run in changed:
        row = known.get(run.name) or Run(
            campaign=campaign, name=run.name, team=run.team, annotator=annotator, version=0
        )
        row.version += 1
        row.is_manual |= manual
        row.save()
        responses[row] = run.responses
        actor.log("run.pooled", run=row.name, version=row.version, responses=len(run.responses))
    last_item = last_item_id()
    if responses:
        set_responses(campaign, dict(responses))
    return Pooled(
        runs=len(changed),
        responses=sum(map(len, responses.values())),
        new_items=items_after(campaign.pk, last_item).count(),
        unchanged=len(runs) - len(changed),
    )


def _check_names(names: Sequence[str]) -> None:
    for name, times in Counter(names).items():
        if times > 1:
            raise Refused(f"{times} files would be the run {name}. Rename all but one.")
        if len(name) > MAX_NAME_LENGTH or not name.isprintable():
            raise Refused(f"A run's name must be up to {MAX_NAME_LENGTH} printable characters.")


def _differs(row: Run, run: records.Run) -> bool:
    return [given[:2] for given in stored_run(row).responses] != [
        given[:2] for given in run.responses
    ]


def stored_run(row: Run) -> records.Run:
    columns = (f"item__{column}" for column in ANSWER_COLUMNS)
    lines = row.responses.order_by("pk").values_list("confidence", "line", *columns)
    responses = [records.Response(records.Answer(*line[2:]), *line[:2]) for line in lines]
    return records.Run(row.name, row.team, responses)


@transaction.atomic
def set_withdrawn(run_id: int, withdrawn: bool, *, actor: Member) -> None:
    """A withdrawn run leaves the scores, and items that only it gave leave the queue."""
    actor.require(Role.COORDINATOR)
    lock_pool(actor.campaign)
    run = actor.campaign.runs.get(pk=run_id)
    if run.withdrawn != withdrawn:
        run.withdrawn = withdrawn
        run.save(update_fields=["withdrawn"])
        seat_items(actor.campaign, set(run.responses.values_list("item", flat=True)))
        actor.log("run.withdrawn" if withdrawn else "run.restored", run=run.name)
