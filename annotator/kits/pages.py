from annotator.campaigns.models import Task
from annotator.campaigns.views import ANNOTATORS, CampaignPage, Menu
from annotator.kits.listings import own_kit_rows
from core.web.inputs import Paging
from core.web.pages import Context


class KitsPage(CampaignPage):
    template = "kits/list.html"
    roles = ANNOTATORS
    menu = Menu("My work", 10, "Annotate")

    def context(self, params: Paging) -> Context:
        return {
            "kits": own_kit_rows(self.member, params.page),
            "desk": "link-desk" if self.campaign.task == Task.LINKING else "fill-desk",
        }
