from django.urls import path

from assessment.reports import api as endpoints
from assessment.reports import pages as views

pages = [
    path("reports/", views.SlotsPage.as_view(), name="reports"),
    path("reports/genres/", views.GenresPage.as_view(), name="report-genres"),
    path("reports/errors/", views.ErrorsPage.as_view(), name="report-errors"),
]
api = [
    path("reports/slots/", endpoints.SlotsReportApi.as_view(), name="api-report-slots"),
    path("reports/slots.csv", endpoints.SlotsCsvApi.as_view(), name="api-report-slots-csv"),
    path("reports/genres/", endpoints.GenresReportApi.as_view(), name="api-report-genres"),
    path("reports/genres.csv", endpoints.GenresCsvApi.as_view(), name="api-report-genres-csv"),
    path("reports/errors/", endpoints.ErrorsReportApi.as_view(), name="api-report-errors"),
    path(
        "reports/errors.csv",
        endpoints.ErrorCategoriesCsvApi.as_view(),
        name="api-report-errors-csv",
    ),
]
