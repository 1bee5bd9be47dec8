"""Whatever people do to a pool, and in whatever order, these things hold."""

from collections import Counter
from contextlib import suppress
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.utils import timezone
from hypothesis import settings
from hypothesis import strategies as some
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from annotator.kbp.records import ACCEPTED, KeyRow
from assessment.agreement.assessors import assessor_report
from assessment.agreement.overlap import set_overlap
from assessment.classes.actions import move_items
from assessment.judging.actions import version_of
from assessment.judging.outdated import send_back
from assessment.judging.queue import lease_items, restore_skipped, skip_item
from assessment.ordering.actions import set_budget
from assessment.pool.digests import digest_of
from assessment.pool.key import key_rows
from assessment.pool.models import KEY_PURPOSES, QUEUED_PURPOSES, Placement
from assessment.pool.standing import refresh_standing
from assessment.qualification.actions import drop_test, set_gold, set_test
from assessment.review.decisions import decide
from assessment.review.samples import draw_sample, sample_rows, stop_sample
from assessment.runs.actions import add_runs, set_withdrawn
from assessment.runs.keys import add_key_rows
from assessment.scores.live import live_scores
from core.faults import Conflict, Missing, Refused
from tests.campaigns import join, new_campaign, run_jobs
from tests.judging.test_sending_back import SLOT, change_guideline
from tests.pools import judge
from tests.runs.pool import ODO, PIM, PIM_V, TESSALY, run

answers = some.sampled_from([PIM, PIM_V, ODO, TESSALY])
people = some.integers(0, 2)
verdicts = some.sampled_from("CCWR")


class Histories(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = transaction.atomic()
        self.scratch.__enter__()
        self.boss = new_campaign()
        self.campaign = self.boss.campaign
        self.people = [join(self.boss, name, "assessor") for name in ("asa", "bo", "cy")]
        self.now, self.guidelines = timezone.now(), count()
        add_runs([run("a", PIM, ODO), run("b", PIM, PIM_V)], actor=self.boss)

    def teardown(self):
        transaction.set_rollback(True)
        self.scratch.__exit__(None, None, None)

    def said(self, person):
        return self.campaign.judgments.current().filter(assessor=person.user).order_by("pk")

    @rule(who=people, verdict=verdicts, skips=some.booleans())
    def work(self, who, verdict, skips):
        """What the queue serves can always be judged."""
        person = self.people[who]
        items = lease_items(2, actor=person, now=self.now).items
        for item in items[:1]:
            judge(person, item.digest, verdict, now=self.now)
        for item in items[1:] * skips:
            skip_item(item.digest, actor=person)

    @rule(who=people, answer=answers, verdict=verdicts)
    def judge_late(self, who, answer, verdict):
        with suppress(Conflict, Missing):
            judge(self.people[who], digest_of(answer), verdict, now=self.now)

    @rule(who=people, verdict=some.sampled_from(["", "", "C", "W"]))
    def undo_or_revise(self, who, verdict):
        if last := self.said(self.people[who]).last():
            version = version_of(last.pk, last.key)
            judge(self.people[who], last.item.digest, verdict, replaces=version, now=self.now)

    @rule(who=people)
    def come_back_later(self, who):
        self.now += timedelta(hours=1)
        restore_skipped(actor=self.people[who])

    @rule(name=some.sampled_from("ab"), given=some.lists(answers, max_size=3))
    def replace_run(self, name, given):
        add_runs([run(name, *given)], replace=True, actor=self.boss)

    @rule(name=some.sampled_from("ab"), withdrawn=some.booleans())
    def withdraw(self, name, withdrawn):
        set_withdrawn(self.campaign.runs.get(name=name).pk, withdrawn, actor=self.boss)

    @rule(who=people, answer=answers, verdict=some.sampled_from("CWI"), number=some.integers(1, 2))
    def import_row(self, who, answer, verdict, number):
        row = KeyRow(answer, verdict, number * (verdict == "C"))
        add_key_rows([row], self.people[who].user, actor=self.boss)

    @rule(share=some.sampled_from([0, 1]), budget=some.sampled_from([None, None, 2]))
    def set_terms(self, share, budget):
        set_overlap(share, actor=self.boss)
        set_budget(budget, actor=self.boss)

    @rule()
    def mix_in_gold(self):
        with suppress(Refused):
            set_gold(0.5, 2, actor=self.boss)

    @rule()
    def set_and_drop_a_test(self):
        with suppress(Refused):
            set_test(1, actor=self.boss)
            drop_test(actor=self.boss)

    @rule()
    def draw_or_stop_sample(self):
        try:
            draw_sample(1, actor=self.boss)
        except (Conflict, Refused):
            for sample in sample_rows(self.campaign):
                stop_sample(sample.id, actor=self.boss)

    @rule(answer=answers, verdict=verdicts)
    def adjudicate(self, answer, verdict):
        case = digest_of(answer)
        replaces = self.campaign.decisions.filter(case=case).count()
        with suppress(Missing):
            decide(case, {"verdict": verdict}, "So.", replaces=replaces, actor=self.boss)

    @rule(who=some.integers(0, 3), answer=answers, to=some.none() | answers)
    def move(self, who, answer, to):
        with suppress(Missing, Refused):
            move_items(
                [digest_of(answer)], to and digest_of(to), actor=[*self.people, self.boss][who]
            )

    @rule()
    def send_all_back(self):
        change_guideline(self.boss, f"Wording {next(self.guidelines)}.")
        send_back(SLOT, actor=self.boss)
        assert key_rows(self.campaign) == []

    @rule()
    def rank_and_report(self):
        job = run_jobs()
        assert not job or job.state != "failed", job.message
        assessor_report(self.campaign)

    @invariant()
    def an_unjudged_response_has_an_open_seat(self):
        given = self.campaign.items.filter(responses__run__withdrawn=False, verdict="")
        seats = self.campaign.seats.filter(done=False, purpose__in=QUEUED_PURPOSES)
        assert not given.exclude(pk__in=seats.values("item")).exists()

    @invariant()
    def nobody_has_two_judgments_of_an_item(self):
        said = self.campaign.judgments.current().values_list("item", "assessor")
        assert set(Counter(said).values()) <= {1}

    @invariant()
    def the_key_follows_from_its_own_judgments_and_the_scores_from_the_key(self):
        key = key_rows(self.campaign)
        assert [row[:3] for row in live_scores(self.campaign).key] == [row[:3] for row in key]
        refresh_standing(self.campaign, self.campaign.items.values_list("pk", flat=True))
        assert key_rows(self.campaign) == key
        for item in self.campaign.items.exclude(standing=None).select_related("standing"):
            assert item.standing.purpose in KEY_PURPOSES
            placed = Placement.objects.filter(item=item, on_gold=False).exclude(answer_class=None)
            in_class = placed.filter(answer_class=item.answer_class_id).exists()
            assert in_class == (item.verdict in ACCEPTED)


def test_any_history_leaves_the_pool_sound(db):
    run_state_machine_as_test(Histories, settings=settings(max_examples=10, stateful_step_count=30))
