from django.urls import path

from annotator.known import api as endpoints
from annotator.known import pages as views

pages = [
    path("kb/", views.KbPage.as_view(), name="knowledge-base"),
    path("kb/mapping/", views.MappingPage.as_view(), name="kb-mapping"),
    path("kb/known/", views.KnownFactsPage.as_view(), name="known-facts"),
    path("kb/known/query/", views.QueryFactsPage.as_view(), name="query-facts"),
]
api = [
    path("kb/", endpoints.KbApi.as_view(), name="api-kb"),
    path("kb/search/", endpoints.KbSearchApi.as_view(), name="api-kb-search"),
    path("kb/mapping/", endpoints.MappingApi.as_view(), name="api-kb-mapping"),
    path("kb/known/", endpoints.KnownFactsApi.as_view(), name="api-known-facts"),
    path("kb/known/<int:fact>/", endpoints.KnownFactApi.as_view(), name="api-known-fact"),
]
