from annotator.campaigns import actions, listings
from annotator.campaigns.access import campaigns_of, require_coordinator_of_all
from annotator.campaigns.corpus import import_corpus_job
from annotator.campaigns.jobs import recent_jobs, start_campaign_job
from annotator.campaigns.models import Task
from annotator.campaigns.queries import import_queries_job, queries_file
from annotator.campaigns.views import CampaignApi
from core.downloads import Download
from core.jobs.models import Job
from core.jobs.status import JobRow, job_row
from core.paging import Paged
from core.web.api import Api
from core.web.inputs import Input, Minutes, Name, Paging, Uploads


class NewCampaign(Input):
    """The corpus and the knowledge base are the campaign's own unless others are named."""

    name: Name
    year: int
    task: Task = Task.SLOT_FILLING
    corpus: str = ""
    kb: str = ""


class Settings(Input):
    kit_minutes: Minutes | None = None
    offers_help: bool | None = None
    hides_wiki_text: bool | None = None
    annotators_assess_own: bool | None = None


class CampaignsApi(Api):
    def get(self) -> list[listings.CampaignRow]:
        """The campaigns that you work in."""
        campaigns = campaigns_of(self.user).select_related("corpus", "kb")
        return [listings.campaign_row(campaign) for campaign in campaigns]

    def post(self, body: NewCampaign) -> listings.CampaignRow:
        """Create a campaign. For administrators."""
        creator = actions.create_campaign(
            body.name,
            body.year,
            task=body.task,
            corpus=body.corpus,
            kb=body.kb,
            actor=self.user,
        )
        return listings.campaign_row(creator.campaign)


class SettingsApi(CampaignApi):
    def get(self) -> listings.CampaignRow:
        """The campaign's settings."""
        return listings.campaign_row(self.campaign)

    def patch(self, body: Settings) -> listings.CampaignRow:
        """Change settings. A new budget applies to kits assigned from now on."""
        changes = body.model_dump(exclude_none=True, exclude={"kit_minutes"})
        if body.kit_minutes:
            changes["kit_seconds"] = body.kit_minutes * 60
        actions.change_settings(actor=self.member, **changes)
        return listings.campaign_row(self.campaign)


class CorpusApi(CampaignApi):
    def get(self) -> listings.CorpusRow:
        """The campaign's corpus."""
        return listings.corpus_row(self.campaign)

    def post(self, body: Uploads) -> JobRow:
        """Start a job that imports documents."""
        require_coordinator_of_all(self.member, "corpus")
        return start_campaign_job("Documents", import_corpus_job, body.files, actor=self.member)


class QueriesApi(CampaignApi):
    def get(self, params: Paging) -> Paged[listings.QueryRow]:
        """The campaign's queries."""
        return listings.query_rows(self.campaign, params.page)

    def post(self, body: Uploads) -> JobRow:
        """Start a job that imports queries from official XML."""
        return start_campaign_job("Queries", import_queries_job, body.files, actor=self.member)


class QueriesFileApi(CampaignApi):
    def get(self) -> Download:
        """The queries as official XML."""
        return queries_file(self.campaign)


class JobsApi(CampaignApi):
    def get(self) -> list[JobRow]:
        """The campaign's latest jobs."""
        return recent_jobs(self.campaign)


class JobApi(CampaignApi):
    def get(self, job: int) -> JobRow:
        """A job's progress and outcome."""
        return job_row(Job.objects.get(scope=self.campaign.pk, pk=job))
