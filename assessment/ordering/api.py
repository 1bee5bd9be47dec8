from typing import Annotated

from pydantic import Field

from annotator.campaigns.jobs import start_campaign_job
from annotator.campaigns.views import SLOT_FILLING, CampaignApi
from assessment.methods.estimates.results import Estimates, TeamBias
from assessment.methods.ordering.plan import COMBINING_METHODS, LARGEST_SAMPLE_SHARE, ORDERS
from assessment.methods.ordering.results import Curve
from assessment.ordering import actions, jobs, reports
from assessment.ordering.reports import CombinedRun, Report
from assessment.ordering.status import OrderStatus, order_status
from core.downloads import Download
from core.faults import Missing
from core.jobs.status import JobRow
from core.web.inputs import Count, Input, Name


class OrderChoice(Input):
    order: Annotated[str, Field(json_schema_extra={"enum": list(ORDERS)})]
    sample_percent: Annotated[float, Field(ge=0, le=100 * LARGEST_SAMPLE_SHARE)] | None = None


class Budget(Input):
    budget: Count | None


class Teacher(Input):
    campaign: Name


class OrderingApi(CampaignApi):
    tasks = SLOT_FILLING


class OrderApi(OrderingApi):
    def get(self) -> OrderStatus:
        """The order of the queue, and how far the judging has come."""
        return order_status(self.campaign)

    def put(self, body: OrderChoice) -> OrderStatus:
        """Choose the order. Without `sample_percent`, the order's usual sample is mixed in."""
        share = None if body.sample_percent is None else body.sample_percent / 100
        actions.choose_order(body.order, share, actor=self.member)
        return order_status(self.campaign)


class BudgetApi(OrderingApi):
    def put(self, body: Budget) -> OrderStatus:
        """Close the queue at this many judged items, which makes the key partial. Null lifts it."""
        actions.set_budget(body.budget, actor=self.member)
        return order_status(self.campaign)


class CutOffApi(OrderingApi):
    def post(self) -> OrderStatus:
        """Set the budget to the items judged so far."""
        actions.cut_off(actor=self.member)
        return order_status(self.campaign)


class FixedModelApi(OrderingApi):
    def post(self, body: Teacher) -> JobRow:
        """Start a job that trains the fixed model on another campaign's key."""
        return actions.start_training(body.campaign, actor=self.member)


class EstimatesApi(OrderingApi):
    def get(self) -> Report[Estimates]:
        """The classes still to find, and each run's scores and rank, with 95% intervals."""
        return reports.ESTIMATES.get(self.campaign)

    def post(self) -> JobRow:
        """Start a job that updates the estimates, the pooling bias and the doubted judgments."""
        return actions.start_analysis(actor=self.member)


class PoolingBiasApi(OrderingApi):
    def get(self) -> Report[list[TeamBias]]:
        """Each team's best score, with and without the responses that only it gave."""
        return reports.BIAS.get(self.campaign)


class CurvesApi(OrderingApi):
    def get(self) -> Report[list[Curve]]:
        """Classes found against judgments made, had the judged items come in other orders."""
        return reports.CURVES.get(self.campaign)

    def post(self) -> JobRow:
        """Start a job that replays the judged items in each order."""
        return start_campaign_job("Curves", jobs.curves_job, actor=self.member)


class CombinedRunsApi(OrderingApi):
    def get(self) -> Report[list[CombinedRun]]:
        """The scores of the runs combined by model and by vote."""
        return reports.COMBINED.get(self.campaign)

    def post(self) -> JobRow:
        """Start a job that combines the system runs."""
        return start_campaign_job("Combined runs", jobs.combined_runs_job, actor=self.member)


class CombinedRunFileApi(OrderingApi):
    def get(self, method: str) -> Download:
        """The run combined by `model` or by `vote`, in the year's official format."""
        if method not in COMBINING_METHODS:
            raise Missing(f"Runs are combined by {' or by '.join(COMBINING_METHODS)}.")
        files = reports.COMBINED_FILES.get(self.campaign).result
        return Download(f"combined_{method}.tsv", files[method])
