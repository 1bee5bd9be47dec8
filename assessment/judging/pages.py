from annotator.campaigns.views import ASSESSORS, SLOT_FILLING, CampaignPage, Menu
from annotator.slots.guidelines import current_guidelines
from assessment.judging import listings
from assessment.judging.api import Digest, Finding, HistoryFinding
from assessment.judging.outdated import outdated_slots
from assessment.pool.models import VERDICT_NAMES
from assessment.qualification.actions import attempts_of
from core.web.inputs import Input
from core.web.pages import Context


class Revising(Input):
    item: Digest | None = None


class PoolPage(CampaignPage):
    tasks = SLOT_FILLING


class DeskPage(PoolPage):
    template = "judging/desk.html"
    roles = ASSESSORS
    menu = Menu("My work", 20, "Assess")

    def context(self, params: Revising) -> Context:
        facts = listings.desk_facts(self.member)
        data = {
            "facts": facts,
            "guides": list(current_guidelines(self.campaign).values()),
            "verdicts": VERDICT_NAMES,
            "revision": params.item and listings.revision_of(params.item, self.member),
        }
        return {"facts": facts, "data": data}


class HistoryPage(PoolPage):
    template = "judging/history.html"
    roles = ASSESSORS
    menu = Menu("My work", 30, "My judgments")

    def context(self, params: HistoryFinding) -> Context:
        return {
            "judgments": listings.history_rows(self.member, **params.model_dump()),
            "sat_a_test": attempts_of(self.member).exclude(right=None).exists(),
        }


class ItemsPage(PoolPage):
    template = "judging/items.html"

    def context(self, params: Finding) -> Context:
        return {"items": listings.item_rows(self.campaign, params.page, params.text)}


class OutdatedPage(PoolPage):
    template = "judging/outdated.html"

    def context(self) -> Context:
        return {"slots": outdated_slots(self.campaign)}
