from collections import Counter

from annotator.campaigns.views import SLOT_FILLING, CampaignPage, Menu
from assessment.pool.models import VERDICTS
from assessment.review import queue, samples
from assessment.review.api import Cases, Extent
from assessment.review.docket import docket_of
from core.people.models import User
from core.web.pages import Context


class QueuePage(CampaignPage):
    template = "review/queue.html"
    menu = Menu("Assessment", 40, "Review")

    def context(self, params: Cases) -> Context:
        docket = docket_of(self.campaign)
        waiting = docket.waiting()
        keys, counts = params.keys_in(self.campaign, waiting), Counter(waiting.values())
        return {
            "tab": "samples" if params.sample is not None else params.show,
            "cases": queue.case_rows(self.campaign, keys, params.page, waiting),
            "causes": [(cause, label, counts[cause]) for cause, label in docket.causes.items()],
            "waiting": len(waiting),
        }


class CasePage(CampaignPage):
    template = "review/case.html"

    def context(self, case: str, params: Extent) -> Context:
        return {"file": queue.case_file(case, self.member, params.whole)}


class SamplesPage(CampaignPage):
    template = "review/samples.html"
    tasks = SLOT_FILLING

    def context(self) -> Context:
        judges = self.campaign.judgments.values("assessor")
        return {
            "tab": "samples",
            "samples": samples.sample_rows(self.campaign),
            "percent": round(samples.DEFAULT_SHARE * 100),
            "assessors": User.objects.filter(pk__in=judges).order_by("username"),
            "slots": sorted(self.campaign.rules.slots),
            "verdicts": VERDICTS,
            "members": self.campaign.members.filter(is_assessor=True).count(),
        }
