import random
from collections import defaultdict

import pytest

from annotator.campaigns.models import Role
from assessment.classes.actions import match_class
from assessment.classes.boards import slot_rows
from assessment.pool.models import Purpose
from tests.campaigns import join
from tests.pools import add_run, answer, judge

SLOTS = ("per:children", "per:schools_attended", "per:charges", "per:title", "per:origin")


def true_answer(filler):
    return filler.split()[0]


def assess(coordinator, seed, *, overlap, answers_questions):
    """Three people who know the true classes judge three spellings of two answers a slot."""
    chance, campaign = random.Random(seed), coordinator.campaign
    people = [join(coordinator, f"person{n}", Role.ASSESSOR) for n in range(3)]
    answers = [answer(campaign, slot, f"{a} {b}") for slot in SLOTS for a in "AB" for b in "xyz"]
    turns = [
        (person, digest, one)
        for digest, one in zip(add_run(campaign, "a_1", answers), answers, strict=True)
        for person in chance.sample(people, 1 + (chance.random() < overlap))
    ]
    chance.shuffle(turns)
    examples = {}
    for person, digest, one in turns:
        if overlap and chance.random() < 0.2:
            judge(person, digest, "W")
            continue
        example = examples.setdefault((person.pk, one.slot, true_answer(one.filler)), digest)
        rivals = judge(person, digest, "C", same_as=example, apart=example == digest).rivals
        if rivals and answers_questions:
            same = [r.id for r in rivals if true_answer(r.label) == true_answer(one.filler)]
            match_class(digest, same[0] if same else None, actor=person)
    for item in campaign.items.filter(verdict="D"):
        judge(coordinator, item.digest, "C", purpose=Purpose.ADJUDICATION)

    classes = defaultdict(set)
    for item in campaign.items.filter(verdict="C"):
        classes[item.slot, true_answer(item.filler)].add(item.answer_class_id)
    split = {slot for (slot, _), numbers in classes.items() if len(numbers) > 1}
    return split, {row.slot for row in slot_rows(coordinator) if row.concerns}


def test_people_who_answer_the_desks_question_split_nothing(coordinator):
    assert assess(coordinator, 0, overlap=0, answers_questions=True) == (set(), set())


@pytest.mark.parametrize(("seed", "answers_questions"), [(0, False), (1, True), (2, False)])
def test_with_overlap_or_unanswered_questions_every_split_is_raised(
    coordinator, seed, answers_questions
):
    split, raised = assess(coordinator, seed, overlap=0.6, answers_questions=answers_questions)
    assert split
    assert split <= raised


def test_a_class_that_returns_from_a_dispute_is_raised(pool, coordinator, assessor, other):
    judge(other, pool["Pim"], "C")
    judge(assessor, pool["Pim"], "W")
    judge(assessor, pool["Pim Varnhagen"], "C")
    judge(coordinator, pool["Pim"], "C", purpose=Purpose.ADJUDICATION)
    assert [concern.kind for concern in slot_rows(coordinator)[0].concerns] == ["not_compared"]
