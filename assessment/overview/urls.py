from django.urls import path

from assessment.overview import api as endpoints
from assessment.overview.pages import EventsPage, OverviewPage

pages = [
    path("overview/", OverviewPage.as_view(), name="overview"),
    path("events/", EventsPage.as_view(), name="events"),
]
api = [
    path("overview/", endpoints.OverviewApi.as_view(), name="api-overview"),
    path("events/", endpoints.EventsApi.as_view(), name="api-events"),
    path("events.csv", endpoints.EventsCsvApi.as_view(), name="api-events-csv"),
]
