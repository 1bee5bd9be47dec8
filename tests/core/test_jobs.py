from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.utils import timezone

from core.faults import BadInput, Fault
from core.jobs import runner
from core.jobs.actions import Outcome, request_job, start_job
from core.jobs.models import Job, uploads_folder
from core.jobs.status import job_row
from tests.campaigns import ApiClient, run_jobs

pytestmark = pytest.mark.django_db
calls = []


def note(job, progress, **arguments):
    calls.append(arguments)
    return Outcome("Noted.")


def reject(job, progress):
    raise BadInput([Fault(str(job.paths[0]), 3, "is odd")])


@pytest.fixture
def sent(monkeypatch):
    calls.clear()
    ids = []
    monkeypatch.setattr(runner, "send", ids.append)
    return ids


def test_a_message_that_comes_twice_runs_the_job_once(sent):
    job = start_job("Note", note, actor=None, scope=1, word="hello")
    runner.run_job(job.pk)
    runner.run_job(job.pk)
    assert calls == [{"word": "hello"}]


def test_a_burst_of_requests_is_one_job_that_leaves_no_row(sent):
    for _ in range(5):
        request_job("Note", note, scope=1)
    assert run_jobs() is None
    assert len(calls) == 1


def ask_again(job, progress):
    calls.append("begun")
    if len(calls) == 1:
        request_job("Again", ask_again, scope=1)
        runner.run_job(Job.objects.get(state="queued").pk)
    calls.append("ended")


def test_housekeeping_asked_for_while_it_runs_follows_it(sent):
    request_job("Again", ask_again, scope=1)
    runner.run_job(Job.objects.get().pk)
    runner.run_job(*sent)
    assert calls == ["begun", "ended", "begun", "ended"]


def test_a_lost_message_is_sent_again(sent):
    job = start_job("Note", note, actor=None, scope=1)
    runner.watch(timezone.now())
    assert sent == []
    runner.watch(timezone.now() + timedelta(minutes=1))
    assert sent == [job.pk]


@pytest.mark.parametrize(("attempts", "state"), [(1, "done"), (runner.MAX_ATTEMPTS, "failed")])
def test_a_dead_workers_job_is_taken_up_again_but_not_for_ever(sent, attempts, state):
    job = start_job("Note", note, actor=None, scope=1)
    Job.objects.update(state="running", attempts=attempts)
    runner.run_job(job.pk)
    assert Job.objects.get().state == "running"

    Job.objects.update(touched=timezone.now() - 2 * runner.PRESUMED_DEAD)
    runner.watch(timezone.now())
    runner.run_job(*sent)
    assert Job.objects.get().state == state


def test_faults_name_the_file_as_it_was_uploaded_and_the_copy_is_removed():
    start_job("Read", reject, actor=None, scope=1, uploads=[SimpleUploadedFile("my run", b"x")])
    assert job_row(run_jobs()).faults == [Fault("my run", 3, "is odd")]
    assert not list(uploads_folder().iterdir())


def test_an_import_with_no_worker_says_so_and_waits_for_one(coordinator, sent):
    client = ApiClient(coordinator)
    job = client.post("corpus/", {"files": SimpleUploadedFile("a.txt", b"Some text.")}).json()
    assert job["stalled"]
    assert "No worker is running" in job["message"]

    runner.watch(timezone.now())
    assert not client.get(f"jobs/{job['id']}/").json()["stalled"]
    run_jobs()
    assert client.get("corpus/").json()["documents"] == 1


def seem_dead(job, progress):
    calls.append(job.attempts)
    Job.objects.update(touched=timezone.now() - 2 * runner.PRESUMED_DEAD)
    runner.run_job(job.pk)


def test_a_job_that_was_too_busy_to_report_is_not_started_beside_itself(sent):
    start_job("Slow", seem_dead, actor=None, scope=1)
    assert run_jobs().state == "done"
    assert calls == [1]


def lose_the_job(job, progress):
    Job.objects.update(attempts=job.attempts + 1)


def test_a_worker_that_lost_its_job_leaves_the_row_and_the_files_to_the_next():
    upload = SimpleUploadedFile("run", b"x")
    start_job("Slow", lose_the_job, actor=None, scope=1, uploads=[upload])
    job = run_jobs()
    assert job.state == "running"
    assert job.paths[0].exists()


def count_jobs(job, progress):
    calls.append(Job.objects.filter(title="The change").count())


@pytest.mark.django_db(transaction=True)
def test_a_request_that_joins_a_waiting_job_is_seen_by_it(sent):
    def work(job_id):
        runner.run_job(job_id)
        connection.close()

    request_job("Count", count_jobs, scope=1)
    waiting = Job.objects.get()
    with ThreadPoolExecutor() as threads, transaction.atomic():
        Job.objects.create(title="The change")
        request_job("Count", count_jobs, scope=1)
        wait([threads.submit(work, waiting.pk)], timeout=0.5)
    assert calls == [1]
