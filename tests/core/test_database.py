from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from annotator.kbp.records import Answer, KeyRow
from assessment.pool.models import Item
from assessment.runs.keys import add_key_rows
from core.database import one_moment, update_rows
from core.events import Event, log_event


def test_reads_of_one_moment_hold_up_no_writer_and_see_none(transactional_db):
    def write():
        log_event("meanwhile", None)
        connection.close()

    with ThreadPoolExecutor(1) as other, one_moment():
        assert Event.objects.count() == 0
        other.submit(write).result(timeout=30)
        assert Event.objects.count() == 0
    assert Event.objects.count() == 1
    assert getattr(connection, "transaction_mode", "IMMEDIATE") == "IMMEDIATE"


def test_postgresql_plans_for_the_rows_just_written_and_compiles_nothing(db):
    events = Event.objects.bulk_create(Event(kind="old") for _ in range(1500))
    update_rows(Event, ("kind",), (("new", event.pk) for event in events))
    new = Event.objects.filter(kind="new")
    assert new.count() == 1500
    if connection.vendor == "postgresql":
        assert " rows=1500 " in new.explain()
        with connection.cursor() as cursor:
            assert cursor.execute("SHOW jit").fetchone() == ("off",)


def test_postgresql_plans_for_a_key_that_was_written_in_batches(coordinator, assessor):
    answers = (Answer("SF_1", "per:title", f"title {n}", "D") for n in range(1500))
    add_key_rows([KeyRow(answer, "W") for answer in answers], assessor.user, actor=coordinator)
    wrong = Item.objects.filter(verdict="W")
    assert wrong.count() == 1500
    if connection.vendor == "postgresql":
        assert " rows=1500 " in wrong.explain()
