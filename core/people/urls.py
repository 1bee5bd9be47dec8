from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from core.people import api as views
from core.people.pages import AccountPage

site_pages = [
    path("sign-in/", LoginView.as_view(template_name="people/sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", AccountPage.as_view(), name="account"),
]
site_api = [
    path("account/", views.AccountApi.as_view(), name="api-account"),
    path("account/tokens/", views.TokensApi.as_view(), name="api-tokens"),
    path("account/tokens/<int:token>/", views.TokenApi.as_view(), name="api-token"),
]
