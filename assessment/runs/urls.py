from django.urls import path

from assessment.runs.api import KeyApi, RunApi, RunsApi
from assessment.runs.pages import KeyPage, RunsPage

pages = [
    path("runs/", RunsPage.as_view(), name="runs"),
    path("runs/key/", KeyPage.as_view(), name="runs-key"),
]
api = [
    path("runs/", RunsApi.as_view(), name="api-runs"),
    path("runs/<int:run>/", RunApi.as_view(), name="api-run"),
    path("key/", KeyApi.as_view(), name="api-key"),
]
