from django.urls import path

from assessment.linking import api as endpoints
from assessment.linking import pages as views

pages = [
    path("links/agreement/", views.LinkAgreementPage.as_view(), name="link-agreement"),
    path("links/agreement/cases/", views.LinkDisagreementsPage.as_view(), name="link-cases"),
    path("links/runs/", views.LinkRunsPage.as_view(), name="link-runs"),
    path("links/scores/", views.LinkScoresPage.as_view(), name="link-scores"),
]
api = [
    path("links/agreement/", endpoints.LinkAgreementApi.as_view(), name="api-link-agreement"),
    path("links/agreement/cases/", endpoints.LinkDisagreementsApi.as_view(), name="api-link-cases"),
    path("links/gold/", endpoints.GoldApi.as_view(), name="api-link-gold"),
    path("links/runs/", endpoints.LinkRunsApi.as_view(), name="api-link-runs"),
    path("links/runs/<int:run>/", endpoints.LinkRunApi.as_view(), name="api-link-run"),
    path("links/scores/", endpoints.LinkScoresApi.as_view(), name="api-link-scores"),
    path("links/scores/csv/", endpoints.LinkScoresCsvApi.as_view(), name="api-link-scores-csv"),
]
