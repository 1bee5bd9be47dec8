from django.urls import path

from annotator.links import api as endpoints
from annotator.links.pages import LinkDeskPage

pages = [path("annotate/<int:kit>/links/", LinkDeskPage.as_view(), name="link-desk")]
api = [
    path("kits/<int:kit>/mentions/", endpoints.MentionsApi.as_view(), name="api-mentions"),
    path("kits/<int:kit>/mention/", endpoints.MentionApi.as_view(), name="api-mention"),
    path("kits/<int:kit>/links/", endpoints.LinksApi.as_view(), name="api-links"),
]
