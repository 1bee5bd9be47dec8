"""Each annotator's finished kits, as a run."""

from itertools import count

from django.db import transaction

from annotator.campaigns.access import operator
from annotator.campaigns.models import Campaign
from annotator.fills.responses import finished_responses
from annotator.kbp.records import Run
from assessment.pool.locking import lock_pool
from assessment.runs.actions import add_runs
from core.people.models import User


@transaction.atomic
def pool_fills(campaign: Campaign, annotator: User) -> None:
    """Make the next version of the annotator's run, if their finished fills have changed."""
    lock_pool(campaign)
    responses = finished_responses(campaign, annotator)
    owners = dict(campaign.runs.values_list("name", "annotator"))
    name = next((name for name, owner in owners.items() if owner == annotator.pk), None)
    if not (name or responses):
        return
    # An uploaded file may have taken the usual name.
    usual = f"manual-{annotator.username}"
    candidates = (usual if number == 1 else f"{usual}-{number}" for number in count(1))
    name = name or next(candidate for candidate in candidates if candidate not in owners)
    add_runs(
        [Run(name, name, responses)],
        manual=True,
        annotator=annotator,
        replace=True,
        actor=operator(campaign, annotator),
    )
