"""Four weeks of a slot-filling campaign, played through the product's own actions."""

from random import Random

from annotator.campaigns.jobs import start_campaign_job
from annotator.campaigns.models import Campaign, Role
from annotator.people.actions import invite
from annotator.people.table import Invitee
from annotator.selection.tagging import tag_names
from assessment.agreement.overlap import set_overlap
from assessment.ordering.jobs import combined_runs_job, curves_job, estimates_job
from assessment.ordering.ranking import rank_pool
from assessment.releases.actions import create_release
from assessment.review.samples import draw_sample
from assessment.runs.actions import add_runs
from assessment.scores.subsets import create_subset
from keywright.demo import reviewing
from keywright.demo.annotation import Annotation
from keywright.demo.cast import LATECOMER, Calendar, enrol, gather_cast
from keywright.demo.corpus import write_library
from keywright.demo.judging import Judging
from keywright.demo.setup import open_campaign, stock_campaign
from keywright.demo.systems import SYSTEMS, Truth, system_run

SITTING = 22  # judgments


class Story:
    def __init__(self) -> None:
        self.calendar = Calendar(days_ago=28)
        operator = open_campaign()
        self.campaign = operator.campaign
        self.calendar.campaign_id = self.campaign.pk
        Campaign.objects.filter(pk=self.campaign.pk).update(created=self.calendar.now)
        self.cast = gather_cast(operator)
        self.coordinator = self.cast[Role.COORDINATOR][0].member
        self.library = write_library(Random("library"))
        self.queries = stock_campaign(self.library, actor=self.coordinator)
        self.annotation = Annotation(self.cast[Role.ANNOTATOR], self.library, self.calendar)
        self.judging = Judging(Truth(self.library), self.calendar)

    def play(self) -> None:
        self.annotate()
        self.open_the_pool()
        self.judge_on(16, 14, 12)
        reviewing.decide_cases(self.judging, 10, self.coordinator)
        self.release("pilot", "A first look, for the teams to test their scorers.")
        self.calendar.go_to(10)
        self.annotation.work_a_day()
        reviewing.sharpen_guideline(self.coordinator)
        draw_sample(0.15, actor=self.coordinator, now=self.calendar.now)
        self.judge_on(9, 7, 5)
        reviewing.decide_cases(self.judging, 10, self.coordinator)
        self.release("interim", "After review of a sample and the first adjudications.")
        self.judge_on(3)
        self.leave_work_in_hand()

    def annotate(self) -> None:
        tag_names(actor=self.coordinator)
        self.annotation.hand_out(self.coordinator)
        self.calendar.wait(3600)
        for days_ago in (27, 25, 23, 21):
            self.calendar.go_to(days_ago)
            self.annotation.work_a_day()

    def open_the_pool(self) -> None:
        self.calendar.go_to(19)
        coordinator, rules = self.coordinator, self.campaign.rules
        runs = [system_run(system, self.library, self.queries, rules) for system in SYSTEMS]
        add_runs(runs, actor=coordinator)
        people = [query.id for query in self.queries if query.entity_type == "PER"]
        create_subset("People", people, actor=coordinator)
        set_overlap(0.4, actor=coordinator)
        rank_pool(self.campaign)
        assessors = sorted(self.cast[Role.ASSESSOR], key=lambda player: -player.care)
        self.judging.sit(assessors[0], 60)
        self.calendar.go_to(18)
        reviewing.hold_test(self.judging, assessors, coordinator)

    def judge_on(self, *days: int) -> None:
        for days_ago in days:
            self.calendar.go_to(days_ago)
            for player in self.cast[Role.ASSESSOR]:
                self.judging.sit(player, SITTING - self.judging.chance.randint(0, 8))

    def release(self, name: str, note: str) -> None:
        now = self.calendar.wait(600)
        create_release(name, note=note, accept_gaps=True, actor=self.coordinator, now=now)

    def leave_work_in_hand(self) -> None:
        coordinator = self.coordinator
        self.calendar.go_to(2)
        self.annotation.leave_work_in_hand(coordinator)
        enrol(LATECOMER, coordinator)
        newcomer = Invitee("Nova Newcomer", "nova@example.org", [Role.ASSESSOR], "South lab")
        invite([newcomer], actor=coordinator)
        self.calendar.date_events()
        # The worker makes these reports once it starts, so that loading need not wait for them.
        start_campaign_job("Estimates", estimates_job, actor=coordinator)
        start_campaign_job("Curves", curves_job, actor=coordinator)
        start_campaign_job("Combined runs", combined_runs_job, actor=coordinator)
