"""What each request costs as the campaign grows, counted in queries and in SQLite's own steps."""

from random import Random
from typing import NamedTuple

from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from annotator.kbp.answers import make_answer
from annotator.kbp.records import KeyRow, Query, Response, Run, Span
from annotator.kbp.rules import rules_for
from assessment.pool.models import Item
from benchmarks import scale_linking
from benchmarks.ordering_data import Year
from benchmarks.scale_campaign import build, build_with_files
from benchmarks.scale_errands import run_errands
from benchmarks.scale_visits import PoolVisitor
from benchmarks.stopwatch import Stopwatch
from core.database import in_batches
from core.progress import silent
from keywright.backups.restoring import restore_backup
from keywright.backups.writing import write_backup

TIMES = 4
STEPS_A_TICK = 10
FLAT = """
    api-assess-document api-assess-search api-board api-guideline api-judgment api-judgments
    api-kit-document api-kit-help api-kit-search api-responses api-sheet api-skips assess board
    fill-desk my-judgments responses
"""


class Cost(NamedTuple):
    queries: int
    steps: int


class Meter(Stopwatch):
    """PostgreSQL counts no steps."""

    def measure(self, step, *arguments):
        ticks = []
        count_steps = getattr(connection.connection, "set_progress_handler", lambda *_: None)
        with CaptureQueriesContext(connection) as queries:
            count_steps(lambda: ticks.append(1), STEPS_A_TICK)
            step(*arguments)
            count_steps(None, 0)
        return Cost(len(queries), STEPS_A_TICK * len(ticks))


def invented_year():
    chance, rules = Random(0), rules_for(2013)
    queries = [Query(f"Q{n}", f"John Doe {n}", "PER", "NOTE_1", 11, 19) for n in range(10)]
    key = []
    for query in queries:
        for slot in ("per:title", "per:children", "per:charges"):
            for n in range(8):
                spans = [Span(f"NOTE_{n}", 10, 20)]
                answer = make_answer(rules, query.id, slot, f"word {n}", spans, spans, spans)
                key.append(KeyRow(answer, "CW"[n % 2], 0 if n % 2 else 1 + n // 4))
    runs = [
        Run(
            f"team{n}_1",
            f"team{n}",
            [Response(row.answer, 1, 1) for row in chance.sample(key, 200)],
        )
        for n in range(3)
    ]
    return Year(rules, queries, runs, key)


def costs(times):
    """Of the desks' writes, of each GET after a change, and of each GET again."""
    writes, first, again = Meter(), Meter(), Meter()
    with transaction.atomic():
        build(invented_year().multiplied(times))
        visitor = PoolVisitor()
        visitor.work(writes)
        for name, read in visitor.reads():
            if name != "api-schema":
                visitor.outdate_caches()
                first.time(name, read)
                if name in FLAT.split():
                    again.time(name, read)
        visitor.timed(writes, "POST", "api-kit-finish")
        transaction.set_rollback(True)
    return writes.timings | again.timings, first.timings


def test_no_request_grows_faster_than_its_job(db):
    (desk, small), (grown_desk, large) = costs(1), costs(TIMES)
    assert len(small) > 120 and set(FLAT.split()) < set(desk)

    def beyond(before, after, growth):
        # One page may show a kind of row that the other lacks.
        return {
            name: (cost, after[name])
            for name, cost in before.items()
            if after[name].queries > cost.queries + 3
            or after[name].steps > growth * cost.steps + 500
        }

    del desk["POST api-assignments"]  # a coordinator's
    assert beyond(desk, grown_desk, 1.3) == {}
    assert beyond(small, large, 1.5 * TIMES) == {}


def visit_all(visitor):
    meter = Meter()
    visitor.work(meter)
    for name, read in visitor.reads():
        meter.time(name, read)
    visitor.run_jobs(meter)
    visitor.coordinate(meter)
    run_errands(visitor, meter)
    transaction.set_rollback(True)
    return visitor, meter.timings


def test_every_route_is_measured_and_no_batch_reads_the_whole_pool(db, settings, monkeypatch):
    monkeypatch.setattr(in_batches, "__defaults__", (5,))
    home, visited, unvisited, grown = settings.KEYWRIGHT_HOME, set(), set(), {}

    @transaction.atomic
    def filling(times):
        build_with_files(invented_year().multiplied(times), home)
        return visit_all(PoolVisitor())

    @transaction.atomic
    def linking(times):
        scale_linking.build(20 * times, 3, home)
        return visit_all(scale_linking.LinkingVisitor())

    for task in (filling, linking):
        (visitor, small), (_, large) = task(1), task(TIMES)
        visited |= visitor.visited
        unvisited |= set(visitor.unvisited())
        grown |= {
            f"{task.__name__}: {name}": (cost, large[name])
            for name, cost in small.items()
            if large[name].steps > 1.6 * TIMES * cost.steps + 500
        }
    assert grown == {}
    assert len(visited) > 250 and unvisited <= visited


def test_a_restore_grows_no_faster_than_its_backup(transactional_db, tmp_path):
    steps = []
    for times in (1, 1, TIMES):
        build(invented_year().multiplied(times))
        write_backup(tmp_path / "saved.zip", silent)
        call_command("flush", interactive=False)
        steps.append(Meter().measure(restore_backup, tmp_path / "saved.zip", silent).steps)
        assert Item.objects.in_key().count() > 200 * times
        call_command("flush", interactive=False)
    _warm_up, small, large = steps
    assert large <= 1.2 * TIMES * small
