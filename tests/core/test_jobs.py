from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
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
