"""What an assessor can read must not depend on runs, purposes or other people's work."""

import pytest

from annotator.campaigns.models import Role
from assessment.pool.models import AnswerClass, Purpose, Seat
from assessment.qualification.models import Reference
from tests.campaigns import ApiClient, join, new_campaign
from tests.pools import FILLERS, add_run, fill_pool, item_of, judge, judge_queue


def all_that_is_seen(member):
    client, seen = ApiClient(member), []
    cards = client.send("POST", "queue/", {"take": 20}).json()["cards"]
    for number, card in enumerate(cards):
        body = {"item": card["item"], "verdict": FILLERS[card["filler"]][2]}
        key = f"{member.campaign.name} key {number}"
        saved = client.send("POST", "judgments/", body | {"key": key}).json()
        seen += [
            saved["rivals"],
            saved["next"],
            client.get(f"judgments/{card['item']}/").json()["card"],
        ]
    history = client.get("judgments/").json()["rows"]
    seen += [row | {"at": None, "version": None} for row in history]
    board = client.get("classes/board/", {"query": "SF_1", "slot": "per:children"})
    return [cards, seen, board.json(), client.get("classes/").json()]


@pytest.mark.parametrize("purpose", [Purpose.OVERLAP, Purpose.REVIEW, Purpose.GOLD])
def test_a_second_look_is_no_different_from_a_first(documents, pool, assessor, purpose):
    coordinator = new_campaign("second")
    campaign = coordinator.campaign
    fill_pool(campaign)
    add_run(campaign, "gamma_1", [item.answer for item in campaign.items.all()[:3]])
    earlier, blind = (join(coordinator, name, Role.ASSESSOR) for name in ("bo", "asa"))
    holder = blind.user if purpose == Purpose.GOLD else None
    for item in judge_queue(earlier, lambda item: "C"):
        Seat.objects.create(campaign=campaign, item_id=item.id, purpose=purpose, holder=holder)
    AnswerClass.objects.update(label="Bo’s own name")

    assert all_that_is_seen(blind) == all_that_is_seen(assessor)


@pytest.mark.parametrize("reason", ["none", "overlap", "gold"])
def test_shared_labels_follow_ones_verdict_only_on_an_item_of_ones_own(
    pool, assessor, other, reason
):
    judge(other, pool["Pim Varnhagen"], "C")
    item = item_of(pool["Pim"])
    if reason == "overlap":
        Seat.objects.create(campaign=item.campaign, item=item, purpose=Purpose.OVERLAP)
    if reason == "gold":
        Reference.objects.create(campaign=item.campaign, item=item, use="gold")

    labels = [rival.label for rival in judge(assessor, pool["Pim"], "C").rivals]
    assert labels == (["Pim Varnhagen"] if reason == "none" else [])


@pytest.mark.parametrize(
    "path", ["responses/", "outdated/", "qualification/", "qualification/gold/", "runs/", "key/"]
)
def test_the_coordinators_views_are_closed_to_assessors(assessor, path):
    assert ApiClient(assessor).get(path).status_code == 403
