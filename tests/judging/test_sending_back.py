from annotator.kbp.records import KeyRow
from annotator.slots.actions import edit_guideline
from annotator.slots.guidelines import Wording
from assessment.judging.outdated import OutdatedSlot, SentBack, outdated_slots, send_back
from assessment.pool.models import Judgment, Purpose
from assessment.runs.keys import add_key_rows
from tests.pools import answer, item_of, judge, judge_queue

SLOT = "per:children"


def change_guideline(coordinator, text="Only sons and daughters who are named in full."):
    edit_guideline(SLOT, Wording(text), actor=coordinator)
    coordinator.campaign.refresh_from_db()


def test_only_a_slots_older_judgments_go_back_and_their_rows_stay(pool, coordinator, assessor):
    judge_queue(assessor, limit=3)
    change_guideline(coordinator)
    judge_queue(assessor)
    assert outdated_slots(coordinator.campaign) == [OutdatedSlot(SLOT, 1, 2)]

    assert send_back(SLOT, actor=coordinator) == SentBack(2, 2)
    assert item_of(pool["Pim"]).verdict == ""
    again = judge_queue(assessor, lambda item: "X")
    assert [item.filler for item in again] == ["Odo Varnhagen", "Pim"]
    rows = item_of(pool["Pim"]).judgments.order_by("pk").values_list("verdict", "guideline_version")
    assert list(rows) == [("C", 0), ("", 1), ("X", 1)]
    assert outdated_slots(coordinator.campaign) == []


def test_a_judgment_records_the_guideline_that_was_on_screen(pool, coordinator, assessor):
    change_guideline(coordinator)
    judge(assessor, pool["Pim"], "C", guideline_version=0)
    assert Judgment.objects.get().guideline_version == 0


def test_imported_and_adjudicated_verdicts_go_back_too(pool, coordinator, assessor, other):
    unpooled = answer(coordinator.campaign, SLOT, "Odo")
    rows = [KeyRow(unpooled, "C", 1), KeyRow(item_of(pool["Pim"]).answer, "W")]
    add_key_rows(rows, other.user, actor=coordinator)
    judge(coordinator, pool["Pim"], "C", purpose=Purpose.ADJUDICATION)
    judge_queue(assessor)
    change_guideline(coordinator)

    assert send_back(SLOT, actor=coordinator) == SentBack(5, 4)
    assert len(judge_queue(assessor, lambda item: "W")) == 4
    assert judge_queue(other) == []
    assert set(coordinator.campaign.items.filter(slot=SLOT).values_list("verdict")) == {("W",)}
