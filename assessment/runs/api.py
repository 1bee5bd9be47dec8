from typing import Annotated

from pydantic import Field

from annotator.campaigns.jobs import start_campaign_job
from annotator.campaigns.views import SLOT_FILLING, CampaignApi
from annotator.kbp.runs import write_run
from assessment.runs.actions import set_withdrawn, stored_run
from assessment.runs.importing import import_runs_job
from assessment.runs.keys import import_key_job, key_file
from assessment.runs.listings import RunRow, run_rows
from core.downloads import Download
from core.jobs.status import JobRow
from core.paging import Paged
from core.web.inputs import Input, Paging, Upload, Uploads


class RunFiles(Uploads):
    """`replace` lets a file become the next version of the run that has its name."""

    manual: bool = False
    replace: bool = False
    check_only: bool = False


class RunState(Input):
    withdrawn: bool


class KeyFile(Input):
    """`assessor` is the person or site whose judgments these are."""

    file: Upload
    assessor: Annotated[str, Field(max_length=100)] = ""


class RunsApi(CampaignApi):
    tasks = SLOT_FILLING

    def get(self, params: Paging) -> Paged[RunRow]:
        """The campaign's runs."""
        return run_rows(self.campaign, params.page)

    def post(self, body: RunFiles) -> JobRow:
        """Start a job that reports every fault of the runs and, if none is rejected, pools them."""
        options = body.model_dump(exclude={"files"})
        return start_campaign_job("Runs", import_runs_job, body.files, actor=self.member, **options)


class RunApi(CampaignApi):
    tasks = SLOT_FILLING

    def get(self, run: int) -> Download:
        """The run, in the year's format."""
        stored = stored_run(self.campaign.runs.get(pk=run))
        return Download(f"{stored.name}.tsv", write_run(stored, self.campaign.rules))

    def patch(self, run: int, body: RunState) -> None:
        """Withdraw or restore the run. Its judgments stay in the key."""
        set_withdrawn(run, body.withdrawn, actor=self.member)


class KeyApi(CampaignApi):
    tasks = SLOT_FILLING

    def get(self) -> Download:
        """The key as it stands, in the year's format."""
        return key_file(self.campaign)

    def post(self, body: KeyFile) -> JobRow:
        """Start a job that loads a key's rows as judgments."""
        return start_campaign_job(
            "Key", import_key_job, [body.file], actor=self.member, who=body.assessor
        )
