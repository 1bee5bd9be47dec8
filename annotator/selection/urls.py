from django.urls import path

from annotator.selection import api as endpoints
from annotator.selection import pages as views

pages = [
    path("choose/", views.NamesPage.as_view(), name="choose-queries"),
    path("choose/name/", views.NamePage.as_view(), name="choose-name"),
    path("choose/chosen/", views.ChosenPage.as_view(), name="chosen"),
    path("choose/document/", views.FromDocumentPage.as_view(), name="choose-from-document"),
]
api = [
    path("names/", endpoints.NamesApi.as_view(), name="api-names"),
    path("names/sample/", endpoints.NameSampleApi.as_view(), name="api-name-sample"),
    path("names/rejection/", endpoints.NameRejectionApi.as_view(), name="api-name-rejection"),
    path("names/picks/<int:pick>/", endpoints.PickApi.as_view(), name="api-pick"),
    path("names/chosen/", endpoints.ChosenApi.as_view(), name="api-chosen"),
    path("names/selection/", endpoints.SelectionApi.as_view(), name="api-selection"),
    path("names/search/", endpoints.ChoosingSearchApi.as_view(), name="api-choosing-search"),
    path("names/document/", endpoints.ChoosingDocumentApi.as_view(), name="api-choosing-document"),
]
