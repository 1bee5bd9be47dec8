from django.urls import path

from assessment.scores import api as endpoints
from assessment.scores import pages as views

pages = [
    path("scores/", views.LeaderboardPage.as_view(), name="scores"),
    path("scores/tests/", views.TestsPage.as_view(), name="score-tests"),
    path("scores/subsets/", views.SubsetsPage.as_view(), name="score-subsets"),
    path("scores/<int:run>/", views.BreakdownPage.as_view(), name="run-scores"),
    path("scores/<int:run>/errors/", views.ErrorsPage.as_view(), name="run-errors"),
    path("scores/<int:run>/misses/", views.MissesPage.as_view(), name="run-misses"),
    path("scores/<int:run>/curve/", views.CurvePage.as_view(), name="run-curve"),
]
api = [
    path("scores/", endpoints.ScoresApi.as_view(), name="api-scores"),
    path("scores/csv/", endpoints.ScoresCsvApi.as_view(), name="api-scores-csv"),
    path("scores/breakdown/", endpoints.BreakdownApi.as_view(), name="api-breakdown"),
    path("scores/breakdown/csv/", endpoints.BreakdownCsvApi.as_view(), name="api-breakdown-csv"),
    path("scores/tests/", endpoints.TestsApi.as_view(), name="api-tests"),
    path("scores/tests/csv/", endpoints.TestsCsvApi.as_view(), name="api-tests-csv"),
    path("runs/<int:run>/errors/", endpoints.ErrorsApi.as_view(), name="api-errors"),
    path("runs/<int:run>/errors/csv/", endpoints.ErrorsCsvApi.as_view(), name="api-errors-csv"),
    path("runs/<int:run>/misses/", endpoints.MissesApi.as_view(), name="api-misses"),
    path("runs/<int:run>/misses/csv/", endpoints.MissesCsvApi.as_view(), name="api-misses-csv"),
    path("runs/<int:run>/curve/", endpoints.CurveApi.as_view(), name="api-curve"),
    path("runs/<int:run>/curve/csv/", endpoints.CurveCsvApi.as_view(), name="api-curve-csv"),
    path("subsets/", endpoints.SubsetsApi.as_view(), name="api-subsets"),
    path("subsets/<int:subset>/", endpoints.SubsetApi.as_view(), name="api-subset"),
]
