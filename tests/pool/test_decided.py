"""What a decision does to classes, and what reaches the person who decides."""

from annotator.kbp.keys import write_key
from annotator.kbp.records import KeyRow
from assessment.judging.queue import lease_items
from assessment.qualification.actions import set_gold
from assessment.review.decisions import decide
from assessment.review.docket import docket_of
from assessment.runs.keys import add_key_rows, import_key
from tests.formats.samples import write
from tests.pools import item_of, judge


def test_a_decision_leaves_an_item_in_its_class(pool, coordinator, assessor, other):
    short, full = pool["Pim"], pool["Pim Varnhagen"]
    judge(assessor, full, "C")
    judge(assessor, short, "C", same_as=full)
    judge(other, full, "C")
    judge(other, short, "C", apart=True)
    assert item_of(short).answer_class == item_of(full).answer_class
    decide(short, {"verdict": "C"}, "Her elder son.", actor=coordinator)
    assert item_of(short).answer_class == item_of(full).answer_class


def test_an_item_that_is_decided_correct_has_a_class(pool, coordinator, assessor):
    pim = item_of(pool["Pim"]).answer
    for row in (KeyRow(pim, "C", 1), KeyRow(pim, "W")):
        add_key_rows([row], assessor.user, actor=coordinator)
    decide(pool["Pim"], {"verdict": "C"}, "Her elder son.", actor=coordinator)
    assert item_of(pool["Pim"]).answer_class


def test_a_flag_on_a_gold_item_reaches_the_review_queue(pool, coordinator, assessor, other):
    judge(assessor, pool["Pim"], "C")
    set_gold(0.5, 1, actor=coordinator)
    lease_items(8, actor=other)
    judge(other, pool["Pim"], "W", flagged=True, comment="Whose son?")
    docket = docket_of(coordinator.campaign)
    assert docket.waiting() == {pool["Pim"]: "flag"}
    case = docket.case(pool["Pim"])
    assert case.standing == "Correct"
    assert "“Whose son?”" in case.opinions[-1].notes
    decide(pool["Pim"], {"verdict": "C"}, "Ilsa’s.", actor=coordinator)
    assert docket.waiting() == {}


def test_a_site_may_have_any_name(pool, coordinator, tmp_path):
    rows = [KeyRow(item_of(pool["Pim"]).answer, "C", 1)]
    path = write(tmp_path, write_key(rows, coordinator.campaign.rules))
    loaded, _ = import_key(path, "Tessaly U. (north/east)", actor=coordinator)
    assert (str(loaded.assessor), loaded.added) == ("Tessaly U. (north/east)", 1)
    assert import_key(path, "Tessaly U. (north/east)", actor=coordinator)[0].unchanged == 1
