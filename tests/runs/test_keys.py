import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from annotator.campaigns.access import campaign_named
from annotator.kbp.keys import write_key
from annotator.kbp.records import KeyRow
from annotator.kbp.rules import YEARS
from assessment.pool.key import key_rows
from assessment.pool.models import AnswerClass
from assessment.runs.actions import add_runs
from assessment.runs.key_gaps import key_gaps
from assessment.runs.keys import add_key_rows, import_key
from assessment.scores.scoring import Scoring, View
from core.faults import Refused
from core.people.actions import create_user, find_user
from tests.campaigns import ApiClient, run_jobs
from tests.formats.samples import write
from tests.runs.pool import KEY, ODO, PIM, PIM_V, RULES, TESSALY, queued, run
from tests.scoring.official import MODES, expected_scores, real_files


def classes(campaign):
    return {row.answer: row.class_number for row in key_rows(campaign)}


@pytest.mark.parametrize(
    ("year", "key_first"), [*((year, False) for year in YEARS), *((year, True) for year in MODES)]
)
def test_a_real_campaign_gives_the_official_scores_and_its_key(db, shared, capsys, year, key_first):
    queries, key, runs = real_files(shared, year)
    call_command("create_campaign", "real", f"--rules={year}", f"--queries={queries}")
    steps = [("import_runs", "real", *runs)] * bool(runs) + [("import_key", "real", key)]
    for step in steps[:: -1 if key_first else 1]:
        call_command(*step)
    campaign = campaign_named("real")
    for mode in MODES.get(year, ()):
        scoring = Scoring(campaign, View(mode=mode))
        scores = {run.name: scoring.tally(pk).as_dict() for pk, run in scoring.runs.items()}
        assert scores == expected_scores(shared, year, mode)
    assert not queued(campaign)
    capsys.readouterr()
    call_command("export_key", "real")
    original = gzip.decompress(key.read_bytes()).decode(errors="replace")
    assert capsys.readouterr().out.split("\n") == original.split("\n")


def test_loading_a_key_again_changes_only_what_differs(coordinator, campaign):
    add_key_rows(KEY, coordinator.user, actor=coordinator)
    revised = [*KEY[:3], KeyRow(TESSALY, "X")]
    loaded = add_key_rows(revised, coordinator.user, actor=coordinator)
    assert (loaded.added, loaded.revised, loaded.unchanged) == (0, 1, 3)
    assert (key_rows(campaign), campaign.judgments.count()) == (revised, 5)


def test_a_key_in_two_files_keeps_its_classes(coordinator, campaign):
    for part in (KEY[:1], KEY[1:]):
        add_key_rows(part, coordinator.user, actor=coordinator)
    assert key_rows(campaign) == KEY


def test_a_second_assessors_classes_are_matched_by_their_items(coordinator, assessor, campaign):
    add_key_rows(KEY[:1], coordinator.user, actor=coordinator)
    theirs = [KeyRow(ODO, "C", 1), KeyRow(PIM, "C", 7), KeyRow(PIM_V, "C", 7)]
    add_key_rows(theirs, assessor.user, actor=coordinator)
    assert classes(campaign) == {PIM: 1, PIM_V: 1, ODO: 2}
    assert AnswerClass.objects.get(compared=False).label == ODO.filler


def test_what_the_key_leaves_out_is_told(coordinator, assessor, campaign):
    add_runs([run("a", PIM, ODO)], actor=coordinator)
    add_key_rows([KeyRow(PIM, "C", 1)], coordinator.user, actor=coordinator)
    add_key_rows([KeyRow(PIM, "W")], assessor.user, actor=coordinator)
    assert key_rows(campaign) == []
    assert [gap.split()[0] for gap in key_gaps(campaign, [])] == ["Unjudged", "Disputed"]


def test_a_sites_key_is_uploaded_and_downloaded(coordinator):
    content = write_key(KEY, RULES).encode()
    client = ApiClient(coordinator)
    client.post("key/", {"file": SimpleUploadedFile("key", content), "assessor": "North site"})
    assert run_jobs().message.startswith("Judgments of North site: 4 added")
    assert client.get("key/").content == content
    assert not find_user("north-site").is_active


def test_judgments_are_not_put_in_an_outsiders_name(coordinator, tmp_path):
    create_user("stranger", password=None, actor=None)
    with pytest.raises(Refused, match="not in this campaign"):
        import_key(write(tmp_path, write_key(KEY, RULES)), "Stranger", actor=coordinator)


def test_a_downloaded_key_numbers_its_own_rows_after_the_imported_ones(coordinator, tmp_path):
    add_key_rows(KEY[:1], coordinator.user, actor=coordinator)
    import_key(write(tmp_path, write_key(KEY[1:], RULES)), actor=coordinator)
    lines = ApiClient(coordinator).get("key/").content.splitlines()
    assert [line.split(b"\t")[0] for line in lines] == [b"4", b"1", b"2", b"3"]
