from django.urls import path

from annotator.slots import api as endpoints
from annotator.slots import pages as views

# Some slots of 2009 and 2010 have a slash in their names.
pages = [
    path("slots/", views.SlotsPage.as_view(), name="slots"),
    path("slots/new/", views.NewSlotPage.as_view(), name="new-slot"),
    path("slots/<path:slot>/", views.GuidelinePage.as_view(), name="guideline"),
]
api = [
    path("slots/", endpoints.SlotsApi.as_view(), name="api-slots"),
    path("slots/examples/", endpoints.ExampleSlotsApi.as_view(), name="api-example-slots"),
    path("slots/<str:slot>/", endpoints.OwnSlotApi.as_view(), name="api-slot"),
    path("guidelines/<path:slot>/", endpoints.GuidelineApi.as_view(), name="api-guideline"),
]
