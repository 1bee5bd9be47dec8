from django.urls import include, path

from core.capabilities import routes

# Routes are tried in turn, and assessors make the most requests.
APPS = ("assessment", "annotator", "core")

urlpatterns = [
    path("api/campaigns/<str:campaign>/", include(routes("api", *APPS))),
    path("api/", include(routes("site_api", *APPS))),
    path("c/<str:campaign>/", include(routes("pages", *APPS))),
    path("", include(routes("site_pages", *APPS))),
]
handler500 = "core.web.service.failure"
