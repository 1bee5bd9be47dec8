from datetime import date

from django.utils import timezone
from django.utils.safestring import SafeString

from annotator.campaigns.views import CampaignPage, Menu
from assessment.overview.api import EventPaging
from assessment.overview.events import event_page, subjects_of
from assessment.overview.summary import overview_of
from core.charts import bar_chart
from core.web.pages import Context


def days_chart(by_day: dict[date, int]) -> SafeString:
    labels = [f"{day:%a} {day.day} {day:%b}" for day in by_day]
    return bar_chart("Judgments on each day", labels, {"Judgments": list(by_day.values())})


class OverviewPage(CampaignPage):
    template = "overview/home.html"
    menu = Menu("", 10, "Overview")

    def context(self) -> Context:
        overview = overview_of(self.campaign, timezone.now())
        judging = overview.judging
        chart = judging and judging.pace.a_day and days_chart(judging.by_day)
        return vars(overview) | {"chart": chart}


class EventsPage(CampaignPage):
    template = "overview/events.html"
    menu = Menu("Results", 50, "Event log")

    def context(self, params: EventPaging) -> Context:
        return {
            "events": event_page(self.campaign, params, params.page),
            "members": self.campaign.members.select_related("user").order_by("user__username"),
            "subjects": subjects_of(self.campaign),
        }
