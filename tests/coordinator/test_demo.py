import pytest
from django.core.management import call_command

from annotator.campaigns.actions import create_campaign
from annotator.campaigns.models import Campaign
from annotator.campaigns.views import menu_for
from assessment.judging.queue import lease_items
from assessment.pool.models import Judgment
from core.people.actions import create_user, find_user
from core.people.models import User
from keywright.demo.loading import demo_sign_ins
from tests.campaigns import PASSWORD, ApiClient


def test_the_demo_has_work_for_each_role_and_leaves_other_peoples_things_alone(db):
    namesake = create_user("demo-assessor", password=PASSWORD, actor=None)
    theirs = create_campaign("Demo", 2014, actor=None).campaign

    first = demo_sign_ins()
    judgments = Judgment.objects.count()
    second = demo_sign_ins()

    assert Judgment.objects.count() == judgments
    assert find_user("demo-assessor").check_password(PASSWORD)
    assert not (namesake.memberships.exists() or theirs.queries.exists())
    for (_, username, old), (_, _, new) in zip(first, second, strict=True):
        assert old != new
        assert find_user(username).check_password(new)
        for member in find_user(username).memberships.all():
            client = ApiClient(member)
            for _, url in menu_for(member):
                assert client.get(url, follow=True).status_code == 200, url

    campaign = Campaign.objects.get(name="demo-2")
    assert campaign.kits.filter(annotator__username="demo-annotator", state="new").exists()
    assessor = campaign.members.get(user__username="demo-assessor-2")
    assert len(lease_items(20, actor=assessor).items) == 20
    assert set(campaign.items.values_list("verdict", flat=True)) == {*"CXRWD", ""}


def test_an_interrupted_load_leaves_nothing(db, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("keywright.demo.annotation.Annotation.work_a_day", interrupt)
    with pytest.raises(KeyboardInterrupt):
        call_command("demo", "--load-only")
    assert not (Campaign.objects.exists() or User.objects.exists())
