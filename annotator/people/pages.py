from django.http import HttpRequest, HttpResponseBase
from django.views import View

from annotator.campaigns.access import HAS_A_ROLE
from annotator.campaigns.models import Member, Role
from annotator.campaigns.views import CampaignPage, Menu
from annotator.people.actions import LIFETIME
from annotator.people.api import offer_of
from annotator.people.listings import people_of
from core.web.pages import Context, Page


class PeoplePage(CampaignPage):
    template = "people/members.html"
    menu = Menu("Set up", 50, "People")

    def context(self) -> Context:
        people = people_of(self.member)
        return {
            "people": people,
            "roles": list(Role),
            "sites": sorted({member.site for member in people.members} - {""}),
            "days": LIFETIME.days,
        }


class JoinPage(Page):
    template = "people/join.html"

    def dispatch(self, request: HttpRequest, *args: object, **kwargs: object) -> HttpResponseBase:
        """Open to people who have no account yet."""
        return View.dispatch(self, request, *args, **kwargs)

    def context(self, secret: str) -> Context:
        offer = offer_of(secret)
        members = Member.objects.filter(HAS_A_ROLE, campaign__name=offer.campaign)
        return {"offer": offer, "is_member": members.filter(user=self.user.pk).exists()}
