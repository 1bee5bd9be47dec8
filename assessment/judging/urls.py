from django.urls import path

from assessment.judging import api as endpoints
from assessment.judging import pages as views

pages = [
    path("assess/", views.DeskPage.as_view(), name="assess"),
    path("judgments/", views.HistoryPage.as_view(), name="my-judgments"),
    path("classes/responses/", views.ItemsPage.as_view(), name="responses"),
    path("qualification/outdated/", views.OutdatedPage.as_view(), name="outdated"),
]
api = [
    path("judgments/", endpoints.JudgmentsApi.as_view(), name="api-judgments"),
    path("judgments/<str:item>/", endpoints.JudgmentApi.as_view(), name="api-judgment"),
    path("queue/", endpoints.QueueApi.as_view(), name="api-queue"),
    path("queue/skips/", endpoints.SkipsApi.as_view(), name="api-skips"),
    path("queue/document/", endpoints.DeskDocumentApi.as_view(), name="api-assess-document"),
    path("queue/search/", endpoints.DeskSearchApi.as_view(), name="api-assess-search"),
    path("responses/", endpoints.ItemsApi.as_view(), name="api-responses"),
    path("outdated/", endpoints.OutdatedApi.as_view(), name="api-outdated"),
]
