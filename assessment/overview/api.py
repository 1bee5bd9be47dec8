from django.utils import timezone

from annotator.campaigns.views import CampaignApi
from assessment.overview.events import EventRow, EventSearch, event_page, events_csv
from assessment.overview.summary import Overview, overview_of
from core.downloads import Download
from core.paging import Paged
from core.web.inputs import Paging


class EventPaging(EventSearch, Paging):
    pass


class OverviewApi(CampaignApi):
    def get(self) -> Overview:
        """What to do next, what is holding the campaign up, and its pace."""
        return overview_of(self.campaign, timezone.now())


class EventsApi(CampaignApi):
    def get(self, params: EventPaging) -> Paged[EventRow]:
        """Search the event log. The latest come first, and days are in UTC."""
        return event_page(self.campaign, params, params.page)


class EventsCsvApi(CampaignApi):
    def get(self, params: EventSearch) -> Download:
        """The events that a search finds, as CSV."""
        return events_csv(self.campaign, params)
