from dataclasses import dataclass
from datetime import datetime

from annotator.campaigns.jobs import start_campaign_job
from annotator.campaigns.models import Campaign
from annotator.campaigns.views import LINKING, CampaignApi
from assessment.linking import agreement, runs, scores
from assessment.linking.gold import gold_file
from assessment.review.queue import CaseRow, case_rows
from core.downloads import Download
from core.jobs.status import JobRow
from core.paging import Paged, paged
from core.web.inputs import Input, Paging, Upload, Uploads


class WebFilter(Input):
    web: agreement.Web = "with"


class LinkFigure(WebFilter, Paging):
    split: agreement.Split = "all"
    group: str = "All"
    person: list[str] = []

    def cases(self, campaign: Campaign) -> Paged[CaseRow]:
        keys = agreement.disagreements(campaign, self.web, self.split, self.group, self.person)
        return case_rows(campaign, keys, self.page)


class Baseline(Input):
    baseline: str = ""


class LinkRunFiles(Uploads):
    replace: bool = False


class GoldFile(Input):
    file: Upload


@dataclass(frozen=True)
class LinkRunRow:
    id: int
    name: str
    answers: int
    imported: datetime


def run_rows(campaign: Campaign, page: int) -> Paged[LinkRunRow]:
    rows = campaign.link_runs.values_list("pk", "name", "answers", "imported")
    return paged(rows, page, lambda row: LinkRunRow(*row))


class LinkingApi(CampaignApi):
    tasks = LINKING


class LinkAgreementApi(LinkingApi):
    def get(self, params: WebFilter) -> agreement.LinkAgreement:
        """Agreement on links, with, without or only on the web-searched queries."""
        return agreement.link_agreement(self.campaign, params.web)


class LinkDisagreementsApi(LinkingApi):
    def get(self, params: LinkFigure) -> Paged[CaseRow]:
        """The queries behind a figure of agreement."""
        return params.cases(self.campaign)


class GoldApi(LinkingApi):
    def get(self) -> Download:
        """The gold file. Queries that are tied or not yet linked are left out."""
        return gold_file(self.campaign)

    def post(self, body: GoldFile) -> JobRow:
        """Start a job that imports a gold file, whose links then stand."""
        return start_campaign_job("Gold", runs.import_gold_job, [body.file], actor=self.member)


class LinkRunsApi(LinkingApi):
    def get(self, params: Paging) -> Paged[LinkRunRow]:
        """The campaign's linking runs."""
        return run_rows(self.campaign, params.page)

    def post(self, body: LinkRunFiles) -> JobRow:
        """Start a job that imports linking runs."""
        return start_campaign_job(
            "Runs", runs.import_link_runs_job, body.files, actor=self.member, replace=body.replace
        )


class LinkRunApi(LinkingApi):
    def delete(self, run: int) -> None:
        """Remove a run."""
        runs.remove_link_run(run, actor=self.member)


class LinkScoresApi(LinkingApi):
    def get(self, params: Baseline) -> scores.LinkScores:
        """Every run's scores, and its Wilcoxon test against the baseline run."""
        return scores.link_scores(self.campaign, params.baseline)


class LinkScoresCsvApi(LinkingApi):
    def get(self) -> Download:
        """Every run's scores, overall and by link, type and genre, as CSV."""
        runs = scores.link_scores(self.campaign).runs
        return scores.scores_csv(f"{self.campaign.name}-scores.csv", runs)
