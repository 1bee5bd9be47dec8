from django.http import HttpResponse
from django.shortcuts import render

from annotator.campaigns.views import ANNOTATORS, SLOT_FILLING, CampaignPage
from annotator.fills.summary import summary_of
from annotator.kits.clock import own_kit
from annotator.kits.listings import kit_row
from annotator.kits.models import State
from core.web.pages import Context


class DeskPage(CampaignPage):
    """The page holds no document. Its script fetches them, through the running kit."""

    template = "fills/desk.html"
    roles = ANNOTATORS
    tasks = SLOT_FILLING

    def context(self, kit: int) -> Context | HttpResponse:
        own = own_kit(kit, self.member)
        if own.state == State.FINISHED:
            context = self.frame() | {"summary": summary_of(own)}
            return render(self.request, "fills/summary.html", context)
        row, query = kit_row(own), own.query
        reference = {"docid": query.docid, "start": query.start, "end": query.end}
        return {"kit": row, "desk": {"kit": row, "reference": reference}}
