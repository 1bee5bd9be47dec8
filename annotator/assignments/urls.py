from django.urls import path

from annotator.assignments import api as endpoints
from annotator.assignments.pages import AssignmentPage, AssignmentsPage

KIT = "assignments/<int:kit>/"

pages = [
    path("assignments/", AssignmentsPage.as_view(), name="assignments"),
    path(KIT, AssignmentPage.as_view(), name="assignment"),
]
api = [
    path("assignments/", endpoints.AssignmentsApi.as_view(), name="api-assignments"),
    path("assignments/spread/", endpoints.SpreadApi.as_view(), name="api-spread"),
    path(KIT, endpoints.AssignmentApi.as_view(), name="api-assignment"),
    path(KIT + "extend/", endpoints.ExtendApi.as_view(), name="api-extend"),
    path(KIT + "reopen/", endpoints.ReopenApi.as_view(), name="api-reopen"),
    path(KIT + "reassign/", endpoints.ReassignApi.as_view(), name="api-reassign"),
    path(KIT + "practice/", endpoints.PracticeApi.as_view(), name="api-assign-practice"),
]
