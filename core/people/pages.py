from core.people.api import account_of
from core.web.pages import Context, Page


class AccountPage(Page):
    template = "people/account.html"

    def context(self) -> Context:
        return {"account": account_of(self.user)}
