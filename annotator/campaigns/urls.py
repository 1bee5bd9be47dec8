from django.urls import path

from annotator.campaigns import api as endpoints
from annotator.campaigns import pages as views

site_pages = [path("", views.CampaignsPage.as_view(), name="campaigns")]
site_api = [path("campaigns/", endpoints.CampaignsApi.as_view(), name="api-campaigns")]

pages = [
    path("", views.EntrancePage.as_view(), name="campaign"),
    path("settings/", views.SettingsPage.as_view(), name="settings"),
    path("corpus/", views.CorpusPage.as_view(), name="corpus"),
    path("queries/", views.QueriesPage.as_view(), name="queries"),
]
api = [
    path("", endpoints.SettingsApi.as_view(), name="api-campaign"),
    path("corpus/", endpoints.CorpusApi.as_view(), name="api-corpus"),
    path("queries/", endpoints.QueriesApi.as_view(), name="api-queries"),
    path("queries/file/", endpoints.QueriesFileApi.as_view(), name="api-queries-file"),
    path("jobs/", endpoints.JobsApi.as_view(), name="api-jobs"),
    path("jobs/<int:job>/", endpoints.JobApi.as_view(), name="api-job"),
]
