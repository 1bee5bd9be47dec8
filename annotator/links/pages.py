from annotator.campaigns.views import ANNOTATORS, LINKING, CampaignPage
from annotator.kits.clock import heartbeat
from annotator.kits.listings import kit_row
from annotator.kits.models import Kit, State
from annotator.links.desk import mention_rows
from core.web.pages import Context


class LinkDeskPage(CampaignPage):
    template = "links/desk.html"
    roles = ANNOTATORS
    tasks = LINKING

    def context(self, kit: int) -> Context:
        own = heartbeat(kit, actor=self.member)
        if own.state != State.FINISHED:
            return {"kit": kit_row(own)}
        self.template = "links/finished.html"
        return {"kit": kit_row(own), **self.summary(own)}

    def summary(self, kit: Kit) -> Context:
        rows = mention_rows(kit)
        answers = mention_rows(kit.answer_from) if kit.answer_from else [None] * len(rows)
        waiting = self.campaign.kits.filter(annotator=kit.annotator_id).exclude(
            state=State.FINISHED
        )
        return {
            "mentions": list(zip(rows, answers, strict=True)),
            "following": waiting.select_related("query").first(),
        }
