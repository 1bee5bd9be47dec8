from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from assessment.judging.queue import STRETCH, State, lease_items, restore_skipped, skip_item
from assessment.pool.models import Pool, Purpose, Run, Seat
from assessment.pool.pooling import seat_items
from core.leases import LEASE
from tests.pools import FILLERS, add_run, answer, item_of, judge, judge_queue


def fillers(count, member, **options):
    return [item.filler for item in lease_items(count, actor=member, **options).items]


def add_seat(digest, purpose=Purpose.OVERLAP):
    item = item_of(digest)
    Seat.objects.create(campaign=item.campaign, item=item, purpose=purpose)


def test_the_lowest_rank_is_served_first(pool, assessor):
    Seat.objects.filter(item__filler="Tessaly").update(rank=-1)
    assert fillers(2, assessor) == ["Tessaly", "52"]


def test_two_people_are_never_handed_the_same_seat(pool, assessor, other):
    assert fillers(3, assessor) + fillers(20, other) == list(FILLERS)


def test_asking_again_gives_the_same_items_unless_the_caller_has_them(pool, assessor):
    assert fillers(1, assessor) == fillers(1, assessor) == ["52"]
    assert fillers(1, assessor, have=[pool["52"]]) == ["Odo Varnhagen"]


def test_an_abandoned_seat_passes_on_and_its_late_judgment_is_kept(pool, assessor, other):
    later = timezone.now() + LEASE + timedelta(seconds=5)
    assert fillers(1, assessor) == fillers(1, other, now=later) == ["52"]
    assert lease_items(0, have=[pool["52"]], actor=assessor, now=later).gone == [pool["52"]]

    judge(assessor, pool["52"], "C", now=later)
    judge(other, pool["52"], "C", now=later)

    judgments = item_of(pool["52"]).judgments.values_list("assessor__username", "purpose")
    assert set(judgments) == {("asa", "overlap"), ("bo", "production")}


def test_a_lease_lasts_while_its_holder_works(pool, assessor, other):
    start = timezone.now()
    fillers(1, assessor, now=start)
    fillers(1, assessor, now=start + LEASE * 0.8)
    assert fillers(1, other, now=start + LEASE * 1.5) == ["Odo Varnhagen"]


def test_nobody_gets_two_seats_on_one_item(pool, assessor, other):
    add_seat(pool["52"])
    add_seat(pool["52"], Purpose.REVIEW)
    assert fillers(20, assessor) == list(FILLERS)
    assert len(judge_queue(assessor)) == len(FILLERS)
    assert [item.filler for item in judge_queue(other)] == ["52"]


def test_neighbours_in_a_long_queue_go_to_one_person(campaign, assessor, other):
    add_run(campaign, "long_1", [answer(campaign, "per:title", f"t{n:03}") for n in range(100)])
    assert fillers(1, assessor) == ["t000"]
    assert fillers(1, other) == [f"t{STRETCH:03}"]


def test_the_budget_closes_the_queue_but_for_second_opinions(pool, assessor, other):
    Pool.objects.update(budget=3)
    assert len(fillers(2, assessor) + fillers(20, other)) == 3
    assert len(judge_queue(assessor) + judge_queue(other)) == 3
    assert lease_items(1, actor=assessor).state == State.SPENT

    add_seat(pool["52"], Purpose.REVIEW)
    assert fillers(20, other) == ["52"]


def test_lowering_the_budget_takes_back_seats_already_leased(pool, assessor):
    fillers(5, assessor)
    Pool.objects.update(budget=1)
    assert len(judge_queue(assessor)) == 1


def test_a_skipped_item_goes_to_others_or_comes_back_when_asked(pool, assessor, other):
    fillers(2, assessor)
    skip_item(pool["52"], actor=assessor)
    skip_item(pool["Odo Varnhagen"], actor=assessor)
    assert fillers(1, other) == ["52"]
    assert len(judge_queue(assessor)) == len(FILLERS) - 2

    restore_skipped(actor=assessor)
    assert fillers(20, assessor) == ["Odo Varnhagen"]


def test_withdrawing_a_run_loses_no_judgment_not_even_one_under_way(campaign, pool, assessor):
    judge_queue(assessor, limit=1)
    fillers(1, assessor)
    Run.objects.update(withdrawn=True)
    seat_items(campaign)

    judge(assessor, pool["Odo Varnhagen"], "C")
    assert campaign.items.filter(verdict="C").count() == 2
    assert fillers(1, assessor) == []


def test_postgresql_looks_up_each_seat_even_if_it_believes_the_tables_empty(pool, assessor):
    with CaptureQueriesContext(connection) as queries:
        assert len(fillers(2, assessor)) == 2
    choosing = [query["sql"] for query in queries if "assessment_skip" in query["sql"]]
    assert len(choosing) >= 2
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            plans = [cursor.execute(f"EXPLAIN {sql}").fetchall() for sql in choosing]
        assert "Anti Join" not in str(plans)
