from django.urls import path

from annotator.people import api as endpoints
from annotator.people.pages import JoinPage, PeoplePage

site_pages = [path("join/<slug:secret>/", JoinPage.as_view(), name="join")]
site_api = [path("join/<slug:secret>/", endpoints.JoinApi.as_view(), name="api-join")]

pages = [path("people/", PeoplePage.as_view(), name="people")]
api = [
    path("people/", endpoints.PeopleApi.as_view(), name="api-people"),
    path("invitations/", endpoints.InvitationsApi.as_view(), name="api-invitations"),
    path("invitations/table/", endpoints.InvitationTableApi.as_view(), name="api-invitation-table"),
    path("invitations/<int:invitation>/", endpoints.InvitationApi.as_view(), name="api-invitation"),
]
