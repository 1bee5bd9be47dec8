from django.urls import path

from assessment.qualification import api as endpoints
from assessment.qualification import pages as views

pages = [
    path("qualification/", views.QualificationPage.as_view(), name="qualification"),
    path("qualification/gold/", views.GoldPage.as_view(), name="gold"),
    path("assess/test/", views.TestPage.as_view(), name="test"),
]
api = [
    path("qualification/", endpoints.QualificationApi.as_view(), name="api-qualification"),
    path("qualification/retries/", endpoints.RetriesApi.as_view(), name="api-retries"),
    path("qualification/waivers/", endpoints.WaiversApi.as_view(), name="api-waivers"),
    path("qualification/gold/", endpoints.GoldItemsApi.as_view(), name="api-gold"),
    path("qualification/test/", endpoints.TestApi.as_view(), name="api-test"),
    path("qualification/test/hand-in/", endpoints.HandInApi.as_view(), name="api-hand-in"),
]
