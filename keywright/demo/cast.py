"""The demo's made-up people, and the calendar by which they work."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone

from annotator.campaigns.actions import set_roles
from annotator.campaigns.models import Member, Role
from core.database import update_rows
from core.events import Event
from core.people.actions import create_user, find_user
from core.prepared import stored
from core.wording import free_name


class Part(NamedTuple):
    """`care` is the chance that they find an answer, or judge a response rightly."""

    username: str
    name: str
    role: Role
    site: str
    care: float = 1


PARTS = (
    Part("demo-coordinator", "Cora Demo", Role.COORDINATOR, "North lab"),
    Part("demo-annotator", "Anton Demo", Role.ANNOTATOR, "North lab", 0.74),
    Part("demo-bea", "Bea Sample", Role.ANNOTATOR, "South lab", 0.82),
    Part("demo-nico", "Nico Example", Role.ANNOTATOR, "Harbour lab", 0.62),
    Part("demo-pia", "Pia Placeholder", Role.ANNOTATOR, "Upland lab", 0.5),
    Part("demo-assessor", "Asha Demo", Role.ASSESSOR, "North lab", 0.96),
    Part("demo-edda", "Edda Example", Role.ASSESSOR, "South lab", 0.98),
    Part("demo-sam", "Sam Sample", Role.ASSESSOR, "Harbour lab", 0.94),
    Part("demo-rush", "Rush Mockup", Role.ASSESSOR, "Upland lab", 0.6),
)

LATECOMER = Part("demo-lars", "Lars Latecomer", Role.ASSESSOR, "North lab")


class Player(NamedTuple):
    member: Member
    care: float


def enrol(part: Part, actor: Member) -> Member:
    username = free_name(part.username, find_user)
    user = create_user(username, password=None, name=part.name, actor=None)
    return set_roles(user, [part.role], site=part.site, actor=actor)


def gather_cast(operator: Member) -> dict[Role, list[Player]]:
    """The first of each role is the one whom a visitor signs in as."""
    cast: dict[Role, list[Player]] = {role: [] for role in Role}
    for part in PARTS:
        actor = cast[Role.COORDINATOR][0].member if cast[Role.COORDINATOR] else operator
        cast[part.role].append(Player(enrol(part, actor), part.care))
    return cast


class Calendar:
    """The demo's own time. Actions take `now` from it, and it dates the events that they log."""

    def __init__(self, days_ago: int) -> None:
        self.today = timezone.now().replace(hour=9, minute=0, second=0, microsecond=0)
        self.now = self.dated_until = self.today - timedelta(days=days_ago)
        self.last_event = Event.objects.aggregate(last=Max("pk"))["last"] or 0
        self.campaign_id = 0

    def wait(self, seconds: float) -> datetime:
        self.now += timedelta(seconds=seconds)
        return self.now

    def go_to(self, days_ago: int) -> None:
        """The morning of that day, unless it has already begun."""
        self.date_events()
        self.now = self.dated_until = max(self.now, self.today - timedelta(days=days_ago))

    def date_events(self) -> None:
        """Spread the events that are new over the time that has passed."""
        events = Event.objects.filter(pk__gt=self.last_event, scope=self.campaign_id)
        new = list(events.order_by("pk").values_list("pk", flat=True))
        step = (self.now - self.dated_until) / max(len(new), 1)
        times = ((stored(self.dated_until + step * place), pk) for place, pk in enumerate(new, 1))
        update_rows(Event, ["at"], times)
        self.last_event, self.dated_until = max(new, default=self.last_event), self.now
