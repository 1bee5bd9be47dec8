from django.urls import path

from assessment.classes import api as endpoints
from assessment.classes import pages as views

pages = [
    path("classes/", views.ClassesPage.as_view(), name="classes"),
    path("classes/board/", views.BoardPage.as_view(), name="board"),
]
api = [
    path("classes/", endpoints.ClassesApi.as_view(), name="api-classes"),
    path("classes/board/", endpoints.BoardApi.as_view(), name="api-board"),
    path("classes/moves/", endpoints.MovesApi.as_view(), name="api-class-moves"),
    path("classes/labels/", endpoints.LabelsApi.as_view(), name="api-class-labels"),
    path("classes/matches/", endpoints.MatchesApi.as_view(), name="api-class-matches"),
    path(
        "classes/confirmations/",
        endpoints.ConfirmationsApi.as_view(),
        name="api-class-confirmations",
    ),
]
