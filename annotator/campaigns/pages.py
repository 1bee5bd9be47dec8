from django.http import HttpResponse
from django.shortcuts import redirect

from annotator.campaigns import listings
from annotator.campaigns.access import campaigns_of
from annotator.campaigns.corpus import import_corpus_job
from annotator.campaigns.jobs import recent_jobs
from annotator.campaigns.queries import import_queries_job
from annotator.campaigns.views import EVERYONE, CampaignPage, Menu, menu_for
from annotator.kbp.rules import YEARS
from core.web.inputs import Paging
from core.web.pages import Context, Page
from search.corpus.models import Corpus
from search.kb.models import KnowledgeBase


class CampaignsPage(Page):
    template = "campaigns/list.html"

    def context(self) -> Context | HttpResponse:
        campaigns = list(campaigns_of(self.user))
        if len(campaigns) == 1 and not self.user.is_superuser:
            return redirect("campaign", campaigns[0].name)
        return {
            "campaigns": campaigns,
            "years": sorted(YEARS, reverse=True),
            "corpora": Corpus.objects.order_by("name"),
            "kbs": KnowledgeBase.objects.order_by("name"),
        }


class EntrancePage(CampaignPage):
    roles = EVERYONE

    def context(self) -> HttpResponse:
        entries = menu_for(self.member)
        return redirect(entries[0][1] if entries else "account")


class SettingsPage(CampaignPage):
    template = "campaigns/settings.html"
    menu = Menu("Set up", 90, "Settings")

    def context(self) -> Context:
        return {"settings": listings.campaign_row(self.campaign)}


class CorpusPage(CampaignPage):
    template = "campaigns/corpus.html"
    menu = Menu("Set up", 10, "Corpus")

    def context(self) -> Context:
        return {
            "corpus": listings.corpus_row(self.campaign),
            "jobs": recent_jobs(self.campaign, import_corpus_job),
        }


class QueriesPage(CampaignPage):
    template = "campaigns/queries.html"
    menu = Menu("Set up", 30, "Queries")

    def context(self, params: Paging) -> Context:
        return {
            "queries": listings.query_rows(self.campaign, params.page),
            "jobs": recent_jobs(self.campaign, import_queries_job),
        }
