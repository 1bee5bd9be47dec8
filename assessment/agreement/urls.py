from django.urls import path

from assessment.agreement import api as endpoints
from assessment.agreement import pages as views

pages = [
    path("agreement/", views.AssessorsPage.as_view(), name="agreement"),
    path(
        "agreement/disagreements/",
        views.DisagreementsPage.as_view(),
        name="agreement-disagreements",
    ),
    path("agreement/annotators/", views.AnnotatorsPage.as_view(), name="agreement-annotators"),
    path("agreement/differences/", views.DifferencesPage.as_view(), name="agreement-differences"),
    path("agreement/overlap/", views.OverlapPage.as_view(), name="agreement-overlap"),
]
api = [
    path("agreement/overlap/", endpoints.OverlapApi.as_view(), name="api-overlap"),
    path("agreement/assessors/", endpoints.AssessorsApi.as_view(), name="api-assessors"),
    path("agreement/assessors.csv", endpoints.AssessorsCsvApi.as_view(), name="api-assessors-csv"),
    path(
        "agreement/disagreements/", endpoints.DisagreementsApi.as_view(), name="api-disagreements"
    ),
    path(
        "agreement/disagreements.csv",
        endpoints.DisagreementsCsvApi.as_view(),
        name="api-disagreements-csv",
    ),
    path("agreement/annotators/", endpoints.AnnotatorsApi.as_view(), name="api-annotators"),
    path(
        "agreement/annotators.csv", endpoints.AnnotatorsCsvApi.as_view(), name="api-annotators-csv"
    ),
    path("agreement/differences/", endpoints.DifferencesApi.as_view(), name="api-differences"),
    path(
        "agreement/differences.csv",
        endpoints.DifferencesCsvApi.as_view(),
        name="api-differences-csv",
    ),
]
