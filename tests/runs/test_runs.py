import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.kbp.runs import write_run
from assessment.pool.key import key_rows
from assessment.runs.actions import add_runs, set_withdrawn
from assessment.runs.keys import add_key_rows
from core.faults import Conflict, Forbidden, Refused
from tests.campaigns import ApiClient, new_campaign, run_jobs
from tests.runs.pool import KEY, ODO, PIM, RULES, TESSALY, child, queued, run


def upload(member, *texts, **options):
    files = [SimpleUploadedFile(f"team_{n}", text.encode()) for n, text in enumerate(texts, 1)]
    assert ApiClient(member).post("runs/", {"files": files, **options}).status_code == 200
    return run_jobs()


def text(*answers):
    return write_run(run("r", *answers), RULES)


def test_a_late_run_adds_only_its_new_items(coordinator, campaign):
    add_runs([run("early", PIM)], actor=coordinator)
    add_key_rows(KEY[:1], coordinator.user, actor=coordinator)
    assert add_runs([run("late", PIM, ODO, ODO)], actor=coordinator).new_items == 1
    assert queued(campaign) == {ODO.filler}


def test_withdrawing_a_run_loses_no_judgment(coordinator, campaign):
    add_runs([run("a", PIM, ODO)], actor=coordinator)
    add_key_rows(KEY[:1], coordinator.user, actor=coordinator)
    set_withdrawn(campaign.runs.get().pk, True, actor=coordinator)
    assert (key_rows(campaign), queued(campaign)) == (KEY[:1], set())
    set_withdrawn(campaign.runs.get().pk, False, actor=coordinator)
    assert queued(campaign) == {ODO.filler}


def test_a_run_is_replaced_only_on_request(coordinator, campaign):
    add_runs([run("a", PIM)], actor=coordinator)
    assert add_runs([run("a", PIM)], actor=coordinator).unchanged == 1
    with pytest.raises(Conflict, match="different run named a"):
        add_runs([run("b", TESSALY), run("a", ODO)], actor=coordinator)
    add_runs([run("a", ODO)], replace=True, actor=coordinator)
    assert (campaign.runs.get().version, queued(campaign)) == (2, {ODO.filler})


def test_two_files_may_not_be_one_run(coordinator):
    with pytest.raises(Refused, match="2 files"):
        add_runs([run("a", PIM), run("a", ODO)], actor=coordinator)


def test_an_upload_reports_the_faults_of_every_file_and_pools_none(coordinator, documents):
    past_the_end = PIM._replace(filler_spans=f"{PIM.docid}:0-9999")
    job = upload(coordinator, text(PIM, past_the_end), text(ODO) + "too\tshort\n")
    assert job.state == "failed"
    assert job.faults[0][:2] == ["team_2", 2]
    assert job.faults[1][:2] == ["team_1", 2]
    assert "runs past" in job.faults[1][2]
    assert not coordinator.campaign.runs.exists()


def test_checking_pools_nothing(coordinator, documents):
    job = upload(coordinator, text(PIM), check_only="true")
    assert (job.state, job.faults, coordinator.campaign.runs.count()) == ("done", [], 0)


def test_a_run_is_downloaded_without_the_lines_that_count_for_nothing(coordinator, campaign):
    upload(coordinator, text(PIM, ODO, child("Tessaly", "org:members")))
    download = ApiClient(coordinator).get(f"runs/{campaign.runs.get().pk}/")
    assert download.content.decode() == write_run(run("team_1", PIM, ODO), RULES)


def test_only_the_campaigns_coordinators_reach_its_runs(coordinator, assessor, campaign):
    add_runs([run("a", PIM)], actor=coordinator)
    path = f"runs/{campaign.runs.get().pk}/"
    for each in ("runs/", path, path + "errors/", "key/", "scores/"):
        assert ApiClient(assessor).get(each).status_code == 403
    elsewhere = ApiClient(new_campaign("other"))
    assert [elsewhere.get(each).status_code for each in (path, path + "errors/")] == [404, 404]
    with pytest.raises(Forbidden):
        add_runs([run("b", ODO)], actor=assessor)
