import io
import json

import pytest
from django.core.management import CommandError, call_command

from annotator.kbp.keys import write_key
from annotator.kbp.queries import write_queries
from annotator.kbp.runs import write_run
from tests.ordering.world import invent

WORLD = invent(queries=6)


def replay(year, queries, key, *arguments):
    out = io.StringIO()
    given = ["--rules", year, "--queries", queries, "--key", key, *arguments]
    call_command("replay", *map(str, given), stdout=out, stderr=io.StringIO())
    return out.getvalue()


@pytest.fixture
def files(tmp_path):
    texts = {
        "queries": write_queries(WORLD.queries, WORLD.rules),
        "key": write_key(WORLD.key, WORLD.rules),
    } | {run.name: write_run(run, WORLD.rules) for run in WORLD.runs}
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return [2013, *(tmp_path / name for name in texts)]


def test_the_result_does_not_depend_on_the_order_of_the_files(files):
    result = json.loads(replay(*files, "--json"))
    assert result["items"] == len(WORLD.key)
    assert list(result["judgments_to"]) == ["50", "70", "80", "90", "95"]
    assert result == json.loads(replay(*files[:3], *files[:2:-1], "--json"))


def test_the_chart_has_a_curve_for_each_order(files, tmp_path):
    table = replay(*files[:-1], "--manual", files[-1], "--chart", tmp_path / "curves.svg")
    for name in ("Online model", "Oracle: correct first", "Annotators, then best run"):
        assert name in table
        assert name in (tmp_path / "curves.svg").read_text()


def test_the_fixed_order_asks_for_its_training_data(files):
    with pytest.raises(CommandError, match="--train-key"):
        replay(*files, "--order", "fixed")
    year, queries, key, *runs = files
    training = ["--train-rules", year, "--train-queries", queries, "--train-key", key]
    assert "fixed order" in replay(*files, "--order", "fixed", *training, "--train-runs", *runs)


def test_a_key_for_other_responses_is_refused(files):
    files[2].write_text(write_key(invent(seed=1, queries=1).key, WORLD.rules))
    with pytest.raises(CommandError, match="judges none"):
        replay(*files)


def test_runs_with_no_response_are_refused(files):
    files[3].write_text("")
    with pytest.raises(CommandError, match="no pool"):
        replay(*files[:4])


def test_the_model_needs_a_third_of_the_votes_judgments_in_2013(shared):
    folder = shared / "kbp" / "sf2013"
    given = [2013, folder / "queries.xml", folder / "key.tsv.gz", *(folder / "runs").iterdir()]
    result = json.loads(replay(*given, "--order", "model", "--json"))
    assert (result["items"], result["classes"]) == (26_719, 1_348)
    assert result["judgments_to"]["90"] < 5_500
