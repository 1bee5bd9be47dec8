from annotator.assignments import listings
from annotator.assignments.actions import annotators_of
from annotator.assignments.api import KitFilter
from annotator.assignments.spread import MAX_OVERLAP
from annotator.campaigns.views import CampaignPage, Menu
from annotator.fills.models import Fill
from annotator.links.groups import kit_queries
from core.web.pages import Context


class AssignmentsPage(CampaignPage):
    template = "assignments/list.html"
    menu = Menu("Set up", 60, "Assignments")

    def context(self, params: KitFilter) -> Context:
        return {
            "coverage": listings.coverage(self.campaign),
            "kits": listings.assignments(self.campaign, **params.model_dump()),
            "queries": kit_queries(self.campaign),
            "annotators": annotators_of(self.campaign),
            "max_overlap": MAX_OVERLAP,
        }


class AssignmentPage(CampaignPage):
    template = "assignments/kit.html"

    def context(self, kit: int) -> Context:
        assignment = listings.assignment(self.campaign, kit)
        same_query = self.campaign.kits.filter(query__code=assignment.kit.query)
        holders = set(same_query.values_list("annotator", flat=True))
        return {
            "assignment": assignment,
            "fills": Fill.objects.filter(kit=kit, removed=False).order_by("slot", "pk"),
            "annotators": [
                one for one in annotators_of(self.campaign) if one.user_id not in holders
            ],
        }
