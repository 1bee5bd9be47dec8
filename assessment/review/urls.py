from django.urls import path

from assessment.review import api as endpoints
from assessment.review import pages as views

pages = [
    path("review/", views.QueuePage.as_view(), name="review"),
    path("review/samples/", views.SamplesPage.as_view(), name="review-samples"),
    path("review/cases/<path:case>/", views.CasePage.as_view(), name="review-case"),
]
api = [
    path("review/cases/", endpoints.CasesApi.as_view(), name="api-review"),
    path("review/cases.csv", endpoints.CasesCsvApi.as_view(), name="api-review-csv"),
    path("review/cases/<path:case>/", endpoints.CaseApi.as_view(), name="api-review-case"),
    path("review/tags/", endpoints.TagsApi.as_view(), name="api-review-tags"),
    path("review/tags/<path:case>/", endpoints.TagApi.as_view(), name="api-review-tag"),
    path("review/samples/", endpoints.SamplesApi.as_view(), name="api-review-samples"),
    path("review/samples/<int:sample>/", endpoints.SampleApi.as_view(), name="api-review-sample"),
]
