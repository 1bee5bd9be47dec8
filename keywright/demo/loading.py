"""Loading the demo once, and letting a visitor in at each start."""

from django.conf import settings
from django.db import transaction
from filelock import FileLock

from annotator.campaigns.access import operator
from annotator.campaigns.models import Role
from core.events import Event, log_event
from core.people.actions import random_password
from core.people.models import User

LOADED = "demo.loaded"


def demo_accounts() -> dict[str, int]:
    """The id of the account for each role. The demo is loaded if it is not there yet."""
    with FileLock(settings.KEYWRIGHT_HOME / "demo.lock"):
        # This event, and never a name, says which accounts are the demo's.
        loaded = Event.objects.filter(scope=None, kind=LOADED).first()
        return loaded.data if loaded else load_demo()


@transaction.atomic
def load_demo() -> dict[str, int]:
    """One transaction, so that an interrupted load leaves nothing behind."""
    from assessment.releases.actions import create_release
    from keywright.demo.linking import load_linking
    from keywright.demo.story import Story

    story = Story()
    story.play()
    cast = story.cast
    annotators = [player.member.user for player in cast[Role.ANNOTATOR][:3]]
    linking = load_linking(story.coordinator.user, annotators)
    create_release("pilot", accept_gaps=True, actor=operator(linking, story.coordinator.user))
    accounts = {role.value: cast[role][0].member.user_id for role in Role}
    log_event(LOADED, None, **accounts)
    return accounts


def demo_sign_ins() -> list[tuple[str, str, str]]:
    """Role, user name and new password of the three accounts."""
    accounts = demo_accounts()
    sign_ins = []
    for role in (Role.COORDINATOR, Role.ANNOTATOR, Role.ASSESSOR):
        user, password = User.objects.get(pk=accounts[role]), random_password()
        user.set_password(password)
        user.save(update_fields=["password"])
        sign_ins.append((role.title(), user.username, password))
    return sign_ins
