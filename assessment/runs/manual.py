"""Each annotator's finished kits, as a run."""

from django.db import transaction

from annotator.campaigns.access import operator
from annotator.campaigns.models import Campaign
from annotator.fills.responses import finished_responses
from annotator.kbp.records import Run
from assessment.pool.locking import lock_pool
from assessment.runs.actions import add_runs
from core.people.models import User
from core.wording import free_name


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
    name = name or free_name(f"manual-{annotator.username}", owners.__contains__)
    add_runs(
        [Run(name, name, responses)],
        manual=True,
        annotator=annotator,
        replace=True,
        actor=operator(campaign, annotator),
    )
