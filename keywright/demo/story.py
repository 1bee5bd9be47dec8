"""Four weeks of a slot-filling campaign, played through the product's own actions."""

from random import Random

from annotator.campaigns.jobs import start_campaign_job
from annotator.campaigns.models import Campaign, Role
from annotator.people.actions import invite
from annotator.people.table import Invitee
from assessment.agreement.overlap import set_overlap
from assessment.ordering.jobs import combined_runs_job, curves_job, estimates_job
from assessment.ordering.ranking import rank_pool
from assessment.runs.actions import add_runs
from keywright.demo.annotation import Annotation
from keywright.demo.cast import Calendar, Player, gather_cast
from keywright.demo.corpus import write_library
from keywright.demo.judging import Judging
from keywright.demo.setup import open_campaign, stock_campaign
from keywright.demo.systems import SYSTEMS, Truth, system_run


def play_campaign() -> dict[Role, list[Player]]:
    calendar = Calendar(days_ago=28)
    operator = open_campaign()
    campaign = operator.campaign
    calendar.campaign_id = campaign.pk
    Campaign.objects.filter(pk=campaign.pk).update(created=calendar.now)
    cast = gather_cast(operator)
    coordinator = cast[Role.COORDINATOR][0].member
    library = write_library(Random("library"))
    queries = stock_campaign(library, actor=coordinator)
    annotation = Annotation(cast[Role.ANNOTATOR], library, calendar)
    annotation.hand_out(coordinator)
    calendar.wait(3600)

    for days_ago in (27, 25, 23, 21):
        calendar.go_to(days_ago)
        annotation.work_a_day()

    calendar.go_to(20)
    runs = [system_run(system, library, queries, campaign.rules) for system in SYSTEMS]
    add_runs(runs, actor=coordinator)
    set_overlap(0.35, actor=coordinator)
    rank_pool(campaign)
    judging = Judging(Truth(library), calendar)
    for days_ago in (19, 15, 12, 8, 5, 2):
        calendar.go_to(days_ago)
        for player in cast[Role.ASSESSOR]:
            judging.sit(player, 20)
        if days_ago == 5:
            annotation.work_a_day()

    calendar.go_to(2)
    annotation.leave_work_in_hand(coordinator)
    newcomer = Invitee("Nova Newcomer", "nova@example.org", [Role.ASSESSOR], "South lab")
    invite([newcomer], actor=coordinator)
    calendar.date_events()
    # The worker makes these reports once it starts, so that loading need not wait for them.
    start_campaign_job("Estimates", estimates_job, actor=coordinator)
    start_campaign_job("Curves", curves_job, actor=coordinator)
    start_campaign_job("Combined runs", combined_runs_job, actor=coordinator)
    return cast
