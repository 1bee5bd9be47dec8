from annotator.campaigns.jobs import recent_jobs
from annotator.campaigns.views import SLOT_FILLING, CampaignPage, Menu
from annotator.known import listings
from annotator.known.actions import import_kb_job
from annotator.known.api import EntrySearch
from annotator.known.entries import find_entries
from core.web.inputs import Input, Name, Paging
from core.web.pages import Context


class OneQuery(Input):
    query: Name


class KbPage(CampaignPage):
    template = "known/entries.html"
    menu = Menu("Set up", 20, "Knowledge base")

    def context(self, params: EntrySearch) -> Context:
        return {
            "kb": listings.kb_row(self.campaign),
            "entries": find_entries(self.campaign, params.q) if params.q else [],
            "jobs": recent_jobs(self.campaign, import_kb_job),
        }


class MappingPage(CampaignPage):
    template = "known/mapping.html"
    tasks = SLOT_FILLING

    def context(self) -> Context:
        return {"mapping": listings.mapping_of(self.campaign)}


class KnownFactsPage(CampaignPage):
    template = "known/queries.html"
    tasks = SLOT_FILLING

    def context(self, params: Paging) -> Context:
        return {"queries": listings.known_rows(self.campaign, params.page)}


class QueryFactsPage(CampaignPage):
    template = "known/facts.html"
    tasks = SLOT_FILLING

    def context(self, params: OneQuery) -> Context:
        query = self.campaign.queries.get(code=params.query)
        slots = self.campaign.rules.slots.values()
        return {
            "query": listings.known_row(query),
            "slots": [slot for slot in slots if slot.entity_type == query.entity_type],
        }
