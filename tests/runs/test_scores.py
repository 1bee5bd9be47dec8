import csv

import pytest
from playwright.sync_api import expect

from annotator.kbp.keys import write_key
from annotator.kbp.runs import write_run
from assessment.runs.actions import add_runs, set_withdrawn
from assessment.runs.keys import add_key_rows
from search.corpus.models import Document
from tests.campaigns import ApiClient
from tests.formats.samples import write
from tests.runs.pool import KEY, ODO, PIM, PIM_V, RULES, TESSALY, run

RUNS = [run("=weak", PIM, PIM_V, TESSALY), run("strong", PIM, ODO)]


@pytest.fixture
def client(coordinator):
    add_runs(RUNS, actor=coordinator)
    add_key_rows(KEY, coordinator.user, actor=coordinator)
    return ApiClient(coordinator)


@pytest.fixture
def weak(client, campaign):
    return campaign.runs.get(name="=weak").pk


def f1_by_run(board):
    return {row["name"]: row["score"]["f1"] for row in board["rows"]}


def test_scores_follow_the_key_and_are_provisional_until_it_is_whole(coordinator):
    client = ApiClient(coordinator)
    add_runs(RUNS, actor=coordinator)
    add_key_rows(KEY[:1], coordinator.user, actor=coordinator)
    board = client.get("scores/").json()
    assert (board["key"]["provisional"], board["key"]["waiting"]) == (True, 3)
    assert board["rows"][0]["score"]["unjudged_share"] == 0.5

    add_key_rows(KEY, coordinator.user, actor=coordinator)
    board = client.get("scores/").json()
    assert not board["key"]["provisional"]
    assert list(f1_by_run(board).items()) == [("strong", 1), ("=weak", 0.4)]


def test_a_withdrawn_run_leaves_the_leaderboard(client, coordinator, weak):
    set_withdrawn(weak, True, actor=coordinator)
    assert f1_by_run(client.get("scores/").json()) == {"strong": 1}


def test_a_subset_is_scored_apart(client):
    assert client.send("POST", "subsets/", {"name": "x", "queries": ["SF_9"]}).status_code == 400
    client.send("POST", "subsets/", {"name": "firms", "queries": ["SF_2, SF_2"]})
    assert set(f1_by_run(client.get("scores/?subset=firms").json()).values()) == {None}
    assert client.get("scores/?subset=none").status_code == 404


def test_a_runs_errors_and_misses_are_listed(client, weak):
    errors = client.get(f"runs/{weak}/errors/").json()["rows"]
    assert [(row["line"], row["result"]) for row in errors] == [
        (2, "redundant_in_run"),
        (3, "wrong"),
    ]
    (miss,) = client.get(f"runs/{weak}/misses/").json()["rows"]
    assert miss["filler"] == ODO.filler


def test_the_corpus_says_what_genre_a_document_is(client, documents, weak):
    Document.objects.update(genre="letters")
    (part,) = client.get(f"scores/breakdown/?by=genre&run={weak}").json()
    assert (part["group"], part["score"]["f1"]) == ("letters", 0.4)


@pytest.mark.parametrize(
    ("path", "column", "values"),
    [
        ("scores/", "name", ["strong", "'=weak"]),
        ("scores/", "f1_low", ["1.0", "0.4"]),
        ("scores/breakdown/", "redundant_in_run", ["1", "0"]),
        ("scores/tests/", "wins", ["1"]),
        ("runs/{}/errors/", "cause", ["Repeats an answer", "Wrong"]),
        ("runs/{}/misses/", "filler", [ODO.filler]),
        ("runs/{}/curve/", "hits", ["1", "1", "1"]),
    ],
)
def test_each_table_is_a_csv_file(client, weak, path, column, values):
    lines = client.get(path.format(weak) + "csv/").content.decode("utf-8-sig").splitlines()
    assert [row[column] for row in csv.DictReader(lines)] == values


def test_a_coordinator_goes_from_files_to_a_runs_errors(browse, worker, coordinator, tmp_path):
    page = browse(coordinator, "runs/")
    files = [write(tmp_path, write_run(one, RULES), name=one.name) for one in RUNS]
    for button, outcome in ("Check only", "nothing was pooled"), ("Upload", "Pooled 2 runs"):
        page.get_by_label("Run files").set_input_files(files)
        page.get_by_role("button", name=button, exact=True).click()
        expect(page.locator(".job").first).to_contain_text(outcome)
    page.get_by_role("link", name="Key", exact=True).click()
    page.get_by_label("Key file").set_input_files(write(tmp_path, write_key(KEY, RULES)))
    page.get_by_role("button", name="Upload").click()
    expect(page.locator(".job").first).to_contain_text("4 added")

    page.get_by_role("link", name="Scores", exact=True).click()
    page.get_by_role("link", name="Significance").click()
    expect(page.get_by_role("row", name="=weak")).to_contain_text("No difference shown")
    page.get_by_role("link", name="Subsets").click()
    page.get_by_label("Name").fill("People & co")
    page.get_by_label("Choose queries").select_option("SF_1")
    page.get_by_role("button", name="Save and score").click()
    page.get_by_role("link", name="=weak").click()
    for tab, words in [
        ("By query", "Ilsa Varnhagen"),
        ("Errors", "Tessaly"),
        ("Misses", "Odo Varnhagen"),
        ("Precision and recall", "Best F1"),
    ]:
        page.get_by_role("link", name=tab).click()
        expect(page.get_by_role("table")).to_contain_text(words)
    expect(page.locator(".stats")).to_contain_text("People & co")
