from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Q

from annotator.campaigns.models import Campaign
from assessment.pool.models import Response, Run
from core.paging import Paged, paged

RUNS_A_PAGE = 100


@dataclass(frozen=True)
class RunRow:
    """`judged` is how many of its responses have a verdict in the key."""

    id: int
    name: str
    team: str
    is_manual: bool
    version: int
    withdrawn: bool
    updated: datetime
    responses: int
    judged: int


def run_rows(campaign: Campaign, page: int) -> Paged[RunRow]:
    counts = (
        Response.objects.filter(run__campaign=campaign)
        .values_list("run")
        .annotate(given=Count("pk"), judged=Count("pk", Q(item__standing__isnull=False)))
    )
    by_run = {run_id: (given, judged) for run_id, given, judged in counts}

    def as_row(run: Run) -> RunRow:
        return RunRow(
            *(run.pk, run.name, run.team, run.is_manual, run.version, run.withdrawn, run.updated),
            *by_run.get(run.pk, (0, 0)),
        )

    return paged(campaign.runs.order_by("name"), page, as_row, RUNS_A_PAGE)
