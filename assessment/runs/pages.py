from annotator.campaigns.jobs import recent_jobs
from annotator.campaigns.views import SLOT_FILLING, CampaignPage, Menu
from assessment.pool.key import key_rows
from assessment.runs.importing import import_runs_job
from assessment.runs.key_gaps import key_gaps
from assessment.runs.keys import DEFAULT_ASSESSOR, import_key_job
from assessment.runs.listings import run_rows
from core.web.inputs import Paging
from core.web.pages import Context


class RunsPage(CampaignPage):
    template = "runs/runs.html"
    tasks = SLOT_FILLING
    menu = Menu("Set up", 70, "Runs")

    def context(self, params: Paging) -> Context:
        return {
            "runs": run_rows(self.campaign, params.page),
            "jobs": recent_jobs(self.campaign, import_runs_job)[:2],
        }


class KeyPage(CampaignPage):
    template = "runs/key.html"
    tasks = SLOT_FILLING

    def context(self) -> Context:
        rows = key_rows(self.campaign)
        return {
            "rows": len(rows),
            "gaps": key_gaps(self.campaign, rows),
            "default_assessor": DEFAULT_ASSESSOR,
            "jobs": recent_jobs(self.campaign, import_key_job),
        }
