from django.contrib.auth.views import LogoutView
from django.urls import path

from core.people import api as endpoints
from core.people import pages as views
from core.people import single_sign_on

site_pages = [
    path("sign-in/", views.SignInPage.as_view(), name="sign-in"),
    path("sign-in/oidc/", single_sign_on.begin, name="single-sign-on"),
    path("sign-in/oidc/done/", single_sign_on.complete, name="single-sign-on-done"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("reset/", views.ForgottenPasswordPage.as_view(), name="password_reset"),
    path("reset/<uidb64>/<token>/", views.NewPasswordPage.as_view(), name="password_reset_confirm"),
    path("account/", views.AccountPage.as_view(), name="account"),
    path("accounts/", views.AccountsPage.as_view(), name="accounts"),
]
site_api = [
    path("account/", endpoints.AccountApi.as_view(), name="api-account"),
    path("account/password/", endpoints.PasswordApi.as_view(), name="api-password"),
    path("account/tokens/", endpoints.TokensApi.as_view(), name="api-tokens"),
    path("account/tokens/<int:token>/", endpoints.TokenApi.as_view(), name="api-token"),
    path("accounts/", endpoints.UsersApi.as_view(), name="api-accounts"),
    path("accounts/<str:username>/", endpoints.UserApi.as_view(), name="api-account-access"),
    path("accounts/<str:username>/reset/", endpoints.ResetLinkApi.as_view(), name="api-reset-link"),
]
