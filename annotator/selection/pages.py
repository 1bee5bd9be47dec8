from annotator.campaigns.jobs import recent_jobs
from annotator.campaigns.views import CampaignPage, Menu
from annotator.known.entries import find_entries
from annotator.selection import listings
from annotator.selection.actions import MAX_SAMPLE, names_kb_entries
from annotator.selection.api import NameFilter, OneName
from annotator.selection.tagging import DEFAULT_MIN_DOCUMENTS, tag_names_job
from core.web.pages import Context
from search.names.model import SUGGESTED_MODEL

KIND_LABELS = {
    "confusable": "Confusable: no KB match, or 7 or more",
    "ambiguous": "Confusable: 7 or more KB matches",
    "absent": "Confusable: no KB match",
    "informative": "Informative: 1 to 6 matches, likely fills",
    "all": "All names",
    "rejected": "Rejected names",
}


class ChoosingPage(CampaignPage):
    def frame(self) -> Context:
        return super().frame() | {
            "types": listings.query_types(self.campaign),
            "names_kb_entries": names_kb_entries(self.campaign),
        }


class NamesPage(ChoosingPage):
    template = "selection/names.html"
    menu = Menu("Set up", 35, "Choose queries")

    def context(self, params: NameFilter) -> Context:
        census = listings.latest_census(self.campaign)
        return {
            "census": census,
            "kb_changed": census and census.kb_entries != self.campaign.kb.entities.count(),
            "names": params.rows(self.campaign),
            "kind": params.kind or listings.usual_kind(self.campaign),
            "kinds": KIND_LABELS,
            "jobs": recent_jobs(self.campaign, tag_names_job)[:1],
            "suggested_model": SUGGESTED_MODEL,
            "min_documents": DEFAULT_MIN_DOCUMENTS,
        }


class NamePage(ChoosingPage):
    template = "selection/name.html"

    def context(self, params: OneName) -> Context:
        sample = listings.sample_of(self.campaign, params.name)
        return {
            "sample": sample,
            "first_open": next((pick for pick in sample.picks if not pick.query), None),
            "entries": find_entries(self.campaign, params.name),
            "max_sample": MAX_SAMPLE,
        }


class ChosenPage(ChoosingPage):
    template = "selection/chosen.html"

    def context(self) -> Context:
        return {"balance": listings.balance_of(self.campaign)}


class FromDocumentPage(ChoosingPage):
    template = "selection/document.html"
