from django.urls import path

from annotator.kits import api as endpoints
from annotator.kits import pages as views

pages = [path("annotate/", views.KitsPage.as_view(), name="annotate")]
api = [
    path("kits/", endpoints.KitsApi.as_view(), name="api-kits"),
    path("kits/<int:kit>/start/", endpoints.StartApi.as_view(), name="api-kit-start"),
    path("kits/<int:kit>/heartbeat/", endpoints.HeartbeatApi.as_view(), name="api-kit-heartbeat"),
    path("kits/<int:kit>/pause/", endpoints.PauseApi.as_view(), name="api-kit-pause"),
    path("kits/<int:kit>/finish/", endpoints.FinishApi.as_view(), name="api-kit-finish"),
]
