from annotator.campaigns.jobs import recent_jobs
from annotator.campaigns.views import LINKING, CampaignPage, Menu
from assessment.linking.agreement import link_agreement
from assessment.linking.api import Baseline, LinkFigure, WebFilter, run_rows
from assessment.linking.runs import import_gold_job, import_link_runs_job
from assessment.linking.scores import link_scores
from core.charts import bar_chart, share
from core.web.inputs import Paging
from core.web.pages import Context

WEB_LABELS = {"with": "All queries", "without": "Without web search", "only": "Web-searched"}
RUNS_IN_CHART = 10


class LinkingPage(CampaignPage):
    tasks = LINKING


class LinkAgreementPage(LinkingPage):
    template = "linking/agreement.html"
    menu = Menu("Assessment", 30, "Agreement")

    def context(self, params: WebFilter) -> Context:
        report = link_agreement(self.campaign, params.web)
        groups = [row for row in report.groups if row.split in ("all", "type", "genre")]
        series = {
            "Everyone agrees": [row.full.value for row in groups],
            "Pairwise": [row.pairwise.value for row in groups],
        }
        labels = [row.group for row in groups]
        return {
            "report": report,
            "webs": [(web, label, report.by_web[web]) for web, label in WEB_LABELS.items()],
            "chart": bar_chart("Agreement on links", labels, series, value_format=share),
        }


class LinkDisagreementsPage(LinkingPage):
    template = "linking/disagreements.html"

    def context(self, params: LinkFigure) -> Context:
        return {"cases": params.cases(self.campaign), "web_label": WEB_LABELS[params.web]}


class LinkRunsPage(LinkingPage):
    template = "linking/runs.html"
    menu = Menu("Set up", 70, "Runs")

    def context(self, params: Paging) -> Context:
        return {
            "runs": run_rows(self.campaign, params.page),
            "queries": self.campaign.queries.count(),
            "run_jobs": recent_jobs(self.campaign, import_link_runs_job),
            "gold_jobs": recent_jobs(self.campaign, import_gold_job),
        }


class LinkScoresPage(LinkingPage):
    template = "linking/scores.html"
    menu = Menu("Results", 10, "Scores")

    def context(self, params: Baseline) -> Context:
        scores = link_scores(self.campaign, params.baseline)
        best = scores.runs[:RUNS_IN_CHART]
        series = {
            "Accuracy": [run.score.overall.micro for run in best],
            "B-cubed+ F1": [run.score.b3_plus.f1 for run in best],
        }
        parts = [
            (run.name, [*s.by_link.items(), *s.by_type.items(), *s.by_genre.items()])
            for run in scores.runs
            for s in [run.score]
        ]
        names = [run.name for run in best]
        return {
            "scores": scores,
            "parts": parts,
            "chart": bar_chart("The best runs", names, series),
        }
