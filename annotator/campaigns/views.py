"""The bases of a campaign's pages and API views, and the menu that the pages make up."""

from dataclasses import dataclass
from functools import cache

from django.urls import reverse

from annotator.campaigns.access import member_of
from annotator.campaigns.models import Campaign, Member, Role, Task
from core.capabilities import named_views
from core.faults import Missing
from core.people.models import User
from core.web.api import Api
from core.web.pages import Context, Page

ANNOTATORS = (Role.ANNOTATOR,)
ASSESSORS = (Role.ASSESSOR,)
COORDINATORS = (Role.COORDINATOR,)
EVERYONE = tuple(Role)
SLOT_FILLING = (Task.SLOT_FILLING,)
LINKING = (Task.LINKING,)
SECTIONS = ("", "My work", "Set up", "Assessment", "Results")


@dataclass(frozen=True)
class Menu:
    section: str
    place: int
    label: str


class InCampaign:
    """Closed to all but coordinators unless a view says otherwise."""

    roles: tuple[Role, ...] = COORDINATORS
    tasks: tuple[Task, ...] = tuple(Task)

    member: Member
    campaign: Campaign

    def enter(self, campaign_name: str, user: User) -> None:
        self.member = member_of(campaign_name, user)
        self.campaign = self.member.campaign
        self.member.require(*self.roles)
        if self.campaign.task not in self.tasks:
            raise Missing(f"This is not part of {self.campaign.get_task_display().lower()}.")


class CampaignApi(InCampaign, Api):
    def admit(self) -> None:
        self.enter(self.kwargs["campaign"], self.user)


@dataclass(frozen=True)
class MenuLink:
    section: str
    label: str
    url: str
    current: bool


class CampaignPage(InCampaign, Page):
    menu: Menu | None = None

    def admit(self) -> None:
        self.enter(self.kwargs["campaign"], self.user)

    def frame(self) -> Context:
        return {"campaign": self.campaign, "member": self.member, "menu": self.menu_links}

    def menu_links(self) -> list[MenuLink]:
        entries = menu_for(self.member)
        above = [url for _, url in entries if self.request.get_full_path().startswith(url)]
        current = max(above, key=len, default=None)
        return [MenuLink(menu.section, menu.label, url, url == current) for menu, url in entries]


def menu_for(member: Member) -> list[tuple[Menu, str]]:
    """The pages open to this member, with their addresses."""
    return [
        (menu, reverse(name, args=[member.campaign.name]))
        for menu, name, page in menu_pages()
        if member.campaign.task in page.tasks and set(member.roles) & set(page.roles)
    ]


@cache
def menu_pages() -> list[tuple[Menu, str, type[CampaignPage]]]:
    found = [
        (page.menu, name, page)
        for name, page in named_views()
        if issubclass(page, CampaignPage) and page.menu
    ]
    return sorted(found, key=lambda entry: (SECTIONS.index(entry[0].section), entry[0].place))
