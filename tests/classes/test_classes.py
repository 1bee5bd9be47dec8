import pytest

from assessment.classes.actions import confirm_classes, match_class, move_items, rename_class
from assessment.classes.boards import board_of, slot_rows
from assessment.pool.models import Item, Purpose, Seat
from core.faults import Conflict, Missing, Refused
from tests.campaigns import FIRST, SECOND
from tests.pools import add_run, answer, item_of, judge

SLOT = "per:children"
ODO, PIM, IN_FULL = "Odo Varnhagen", "Pim", "Pim Varnhagen"


def groups(member, slot=SLOT):
    classes = board_of("SF_1", slot, member).classes
    return sorted(sorted(item.filler for item in one.items) for one in classes)


def concerns(member):
    return {(one.slot, one.kind) for row in slot_rows(member) for one in row.concerns}


def pooled(campaign, *slots_and_fillers):
    answers = [answer(campaign, *given) for given in slots_and_fillers]
    return add_run(campaign, f"run_{campaign.runs.count()}", answers)


def test_the_same_words_are_one_class_whoever_judges_them(campaign, coordinator, assessor, other):
    first, second = pooled(campaign, (SLOT, "Pim", FIRST), (SLOT, "PIM", SECOND))
    judge(assessor, first, "C")
    assert judge(other, second, "R").rivals == []
    assert groups(coordinator) == [["PIM", "Pim"]]


def test_a_title_is_counted_per_organisation(campaign, coordinator, assessor):
    digests = pooled(campaign, *(("per:title", "chairman", docid) for docid in "ABC"))
    judge(assessor, digests[0], "C")
    judge(assessor, digests[1], "C")
    judge(assessor, digests[2], "C", same_as=digests[1])
    assert groups(coordinator, "per:title") == [["chairman"], ["chairman", "chairman"]]
    assert not concerns(coordinator)


@pytest.mark.parametrize("is_same", [True, False])
def test_classes_made_unseen_are_raised_until_compared(pool, coordinator, assessor, other, is_same):
    judge(other, pool[IN_FULL], "C")
    (rival,) = judge(assessor, pool[PIM], "C").rivals
    assert concerns(coordinator) == {(SLOT, "not_compared")}
    assert not concerns(assessor)

    for _ in range(2):
        match_class(pool[PIM], rival.id if is_same else None, actor=assessor)
    assert groups(coordinator) == ([[PIM, IN_FULL]] if is_same else [[PIM], [IN_FULL]])
    assert not concerns(coordinator)


def test_on_double_judged_items_the_coordinator_compares(pool, coordinator, assessor, other):
    judge(other, pool[IN_FULL], "C")
    item = item_of(pool[PIM])
    Seat.objects.create(campaign=item.campaign, item=item, purpose=Purpose.OVERLAP)
    judge(assessor, pool[PIM], "C")
    with pytest.raises(Conflict):
        match_class(pool[PIM], item_of(pool[IN_FULL]).answer_class_id, actor=assessor)
    assert concerns(coordinator) == {(SLOT, "not_compared")}

    confirm_classes(pool[PIM], actor=coordinator)
    assert not concerns(coordinator)


def test_a_second_opinion_on_a_title_does_not_split_its_class(
    campaign, coordinator, assessor, other
):
    first, second = pooled(campaign, ("per:title", "chair", "A"), ("per:title", "head", "B"))
    judge(other, first, "C")
    judge(assessor, first, "C")
    judge(assessor, second, "C", same_as=first)
    assert groups(coordinator, "per:title") == [["chair", "head"]]


def test_a_class_that_was_merged_away_does_not_come_back(
    campaign, pool, coordinator, assessor, other
):
    judge(other, pool[IN_FULL], "C")
    judge(assessor, pool[PIM], "C")
    move_items([pool[PIM]], pool[IN_FULL], actor=coordinator)
    (later,) = pooled(campaign, (SLOT, "P. V."))
    judge(assessor, later, "C", same_as=pool[PIM])
    assert groups(coordinator) == [["P. V.", PIM, IN_FULL]]
    assert groups(assessor) == [["P. V.", PIM]]


def test_a_revision_keeps_its_class_and_a_wrong_leaves_it(pool, coordinator, assessor):
    judge(assessor, pool[IN_FULL], "C")
    version = judge(assessor, pool[PIM], "C", same_as=pool[IN_FULL]).version
    version = judge(assessor, pool[PIM], "R", replaces=version).version
    assert groups(coordinator) == [[PIM, IN_FULL]]
    judge(assessor, pool[PIM], "W", replaces=version)
    assert groups(coordinator) == groups(assessor) == [[IN_FULL]]


def test_an_assessor_changes_only_their_own_part_of_a_board(pool, coordinator, assessor, other):
    judge(other, pool[ODO], "C")
    judge(assessor, pool[PIM], "C")
    judge(assessor, pool[IN_FULL], "C")
    with pytest.raises(Missing):
        rename_class(pool[ODO], "Mine now", actor=assessor)
    with pytest.raises(Refused):
        move_items([pool[PIM]], pool[ODO], actor=assessor)

    move_items([pool[PIM]], pool[IN_FULL], actor=assessor)
    assert groups(assessor) == [[PIM, IN_FULL]]
    assert groups(coordinator) == [[ODO], [PIM, IN_FULL]]


def test_a_stale_board_gets_a_conflict(pool, coordinator, assessor):
    for filler in (ODO, PIM, IN_FULL):
        judge(assessor, pool[filler], "C")
    version = board_of("SF_1", SLOT, coordinator).version
    move_items([pool[PIM]], pool[IN_FULL], version=version, actor=coordinator)
    with pytest.raises(Conflict):
        move_items([pool[PIM]], pool[ODO], version=version, actor=coordinator)
    assert groups(coordinator) == [[ODO], [PIM, IN_FULL]]


BIRTH, DEATH = "per:date_of_birth", "per:date_of_death"


@pytest.mark.parametrize(
    ("accepted", "kind"),
    [
        ([("per:age", "52"), ("per:age", "53")], "several"),
        ([(SLOT, "Pim"), ("per:parents", "pim")], "contradiction"),
        ([("org:parents", "Keel"), ("org:subsidiaries", "Keel")], "contradiction"),
        ([(BIRTH, "1958-03-02"), (DEATH, "1957-XX-XX")], "contradiction"),
        ([(BIRTH, "May 4, 1985"), (DEATH, "April 1985")], "contradiction"),
        ([(BIRTH, "1958-03-02"), (DEATH, "1958-XX-XX")], None),
        ([(BIRTH, "1958-03-02"), (DEATH, "XXXX-01-01")], None),
        ([(BIRTH, "1958-03-02"), (DEATH, "last week")], None),
        ([(SLOT, "Pim"), (SLOT, "Odo")], None),
    ],
)
def test_warnings(campaign, coordinator, assessor, accepted, kind):
    for digest in pooled(campaign, *accepted):
        judge(assessor, digest, "C")
    expected = {(slot, kind) for slot, _ in accepted if kind}
    assert concerns(coordinator) == concerns(assessor) == expected


def test_a_correct_response_with_no_class_is_raised_until_placed(pool, coordinator, assessor):
    judge(assessor, pool[PIM], "C")
    Item.objects.update(answer_class=None)
    assert concerns(coordinator) == {(SLOT, "no_class")}
    move_items([pool[PIM]], None, actor=coordinator)
    assert not concerns(coordinator)
