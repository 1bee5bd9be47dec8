from django.urls import path

from annotator.fills import api as endpoints
from annotator.fills import pages as views

pages = [path("annotate/<int:kit>/", views.DeskPage.as_view(), name="fill-desk")]
api = [
    path("kits/<int:kit>/sheet/", endpoints.SheetApi.as_view(), name="api-sheet"),
    path("kits/<int:kit>/fills/", endpoints.FillsApi.as_view(), name="api-fills"),
    path("kits/<int:kit>/fills/<str:fill>/", endpoints.FillApi.as_view(), name="api-fill"),
    path("kits/<int:kit>/no-answer/", endpoints.NoAnswerApi.as_view(), name="api-no-answer"),
    path("kits/<int:kit>/summary/", endpoints.SummaryApi.as_view(), name="api-kit-summary"),
]
