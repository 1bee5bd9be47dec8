from annotator.campaigns.access import campaigns_of
from annotator.campaigns.jobs import recent_jobs
from annotator.campaigns.models import Task
from annotator.campaigns.views import SLOT_FILLING, CampaignPage, Menu
from assessment.methods.ordering.plan import ORDERS, USUAL_SAMPLE_SHARES
from assessment.methods.ordering.results import CURVE_AXES, CURVE_TITLE, MILESTONES
from assessment.ordering import jobs, reports
from assessment.ordering.status import order_status
from core.charts import bar_chart, line_chart
from core.jobs.actions import JobFunction
from core.jobs.status import JobRow
from core.web.pages import Context

# With fewer sampled items than this, the intervals rest more on the model than on the sample.
SMALL_SAMPLE = 100


class OrderingPage(CampaignPage):
    tasks = SLOT_FILLING

    def unfinished(self, function: JobFunction) -> list[JobRow]:
        """The latest job, while it waits or runs, or if it failed."""
        return [job for job in recent_jobs(self.campaign, function)[:1] if job.state != "done"]


class OrderPage(OrderingPage):
    template = "ordering/order.html"
    menu = Menu("Assessment", 10, "Order")

    def context(self) -> Context:
        status = order_status(self.campaign)
        others = campaigns_of(self.user).filter(task=Task.SLOT_FILLING)
        return {
            "status": status,
            "orders": ORDERS,
            "usual_shares": USUAL_SAMPLE_SHARES,
            "sample_percent": "" if status.sample_share is None else f"{status.sampling * 100:g}",
            "report": reports.ESTIMATES.find(self.campaign),
            "teachers": others.exclude(pk=self.campaign.pk),
            "jobs": self.unfinished(jobs.train_fixed_job),
        }


class EstimatesPage(OrderingPage):
    template = "ordering/estimates.html"
    menu = Menu("Results", 20, "Estimates")

    def context(self) -> Context:
        report = reports.ESTIMATES.find(self.campaign)
        estimates = report and report.result
        return {
            "report": report,
            "small_sample": estimates
            and estimates.sampled < min(SMALL_SAMPLE, estimates.items / 4),
            "jobs": self.unfinished(jobs.estimates_job),
        }


class PoolingBiasPage(OrderingPage):
    template = "ordering/bias.html"

    def context(self) -> Context:
        report = reports.BIAS.find(self.campaign)
        teams = report.result if report else []
        series = {
            "Official F1": [team.f1 for team in teams],
            "Left out": [team.f1_left_out for team in teams],
        }
        labels = [team.team for team in teams]
        return {
            "report": report,
            "chart": teams and bar_chart("Official F1 of each team", labels, series),
            "jobs": self.unfinished(jobs.estimates_job),
        }


class CurvesPage(OrderingPage):
    template = "ordering/curves.html"

    def context(self) -> Context:
        report = reports.CURVES.find(self.campaign)
        series = {curve.name: curve.points for curve in report.result} if report else {}
        across, up = CURVE_AXES
        return {
            "report": report,
            "milestones": MILESTONES,
            "chart": series and line_chart(CURVE_TITLE, series, x_title=across, y_title=up),
            "jobs": self.unfinished(jobs.curves_job),
        }


class CombinedRunsPage(OrderingPage):
    template = "ordering/combined.html"

    def context(self) -> Context:
        return {
            "report": reports.COMBINED.find(self.campaign),
            "jobs": self.unfinished(jobs.combined_runs_job),
        }
