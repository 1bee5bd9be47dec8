from django.urls import path

from assessment.releases import api as endpoints
from assessment.releases import pages as views

ONE = "releases/<int:release>/"

pages = [
    path("releases/", views.ReleasesPage.as_view(), name="releases"),
    path("releases/gaps/", views.GapsPage.as_view(), name="release-gaps"),
    path("releases/compare/", views.ComparisonPage.as_view(), name="release-comparison"),
    path(ONE, views.ReleasePage.as_view(), name="release"),
    path(ONE + "report/", views.ReportPage.as_view(), name="release-report"),
]
api = [
    path("releases/", endpoints.ReleasesApi.as_view(), name="api-releases"),
    path("releases/check/", endpoints.CheckApi.as_view(), name="api-release-check"),
    path("releases/gaps/", endpoints.GapsApi.as_view(), name="api-release-gaps"),
    path("releases/compare/", endpoints.ComparisonApi.as_view(), name="api-release-comparison"),
    path("releases/compare.csv", endpoints.ComparisonCsvApi.as_view(), name="api-release-changes"),
    path(ONE, endpoints.ReleaseApi.as_view(), name="api-release"),
    path(ONE + "archive/", endpoints.ArchiveApi.as_view(), name="api-release-archive"),
    path(ONE + "files/<str:name>", endpoints.ReleaseFileApi.as_view(), name="api-release-file"),
]
