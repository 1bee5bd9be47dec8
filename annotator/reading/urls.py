from django.urls import path

from annotator.reading import api as endpoints

api = [
    path("kits/<int:kit>/search/", endpoints.SearchApi.as_view(), name="api-kit-search"),
    path("kits/<int:kit>/searches/", endpoints.SearchesApi.as_view(), name="api-kit-searches"),
    path("kits/<int:kit>/document/", endpoints.DocumentApi.as_view(), name="api-kit-document"),
    path("kits/<int:kit>/help/", endpoints.HelpApi.as_view(), name="api-kit-help"),
]
