from typing import Any

from django.conf import settings
from django.contrib.auth import views as auth
from django.contrib.auth.forms import PasswordResetForm
from django.core.cache import cache
from django.http import HttpResponse
from django.urls import reverse_lazy

from core.people.actions import revoke_all_tokens
from core.people.api import account_of, user_rows
from core.people.models import digest_of
from core.web.inputs import Paging
from core.web.pages import Context, Page

SECONDS_BETWEEN_MAILS = 300


class SignInPage(auth.LoginView):
    template_name = "people/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> Context:
        return super().get_context_data(single_sign_on=bool(settings.OIDC_ISSUER), **kwargs)


class ForgottenPasswordPage(auth.PasswordResetView):
    template_name = "people/forgotten.html"
    email_template_name = "people/reset_mail.txt"
    subject_template_name = "people/reset_subject.txt"
    success_url = reverse_lazy("sign-in")

    def get_context_data(self, **kwargs: Any) -> Context:
        return super().get_context_data(sends_mail=bool(settings.EMAIL_HOST), **kwargs)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        address = form.cleaned_data["email"].lower()
        if settings.EMAIL_HOST and cache.add(digest_of(address), True, SECONDS_BETWEEN_MAILS):
            super().form_valid(form)
        return self.render_to_response(self.get_context_data(sent=True))


class NewPasswordPage(auth.PasswordResetConfirmView):
    template_name = "people/new_password.html"
    success_url = reverse_lazy("sign-in")

    def form_valid(self, form: Any) -> HttpResponse:
        revoke_all_tokens(actor=form.user)
        return super().form_valid(form)


class AccountPage(Page):
    template = "people/account.html"

    def context(self) -> Context:
        return {
            "account": account_of(self.user),
            "offers_single_sign_on": settings.OIDC_ISSUER and not self.user.identity,
        }


class AccountsPage(Page):
    template = "people/accounts.html"

    def context(self, params: Paging) -> Context:
        return {"accounts": user_rows(params.page, actor=self.user)}
