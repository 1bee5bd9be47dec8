import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from annotator.kbp.keys import write_key
from annotator.kbp.queries import write_queries
from annotator.kbp.records import Run
from annotator.kbp.rules import rules_for
from annotator.kbp.runs import run_name, write_run
from tests.formats.samples import QUERIES, answer, line_2013, responses, row, write
from tests.scoring.official import MODES, expected_scores, real_files

RULES = rules_for(2013)


@pytest.mark.parametrize(("year", "mode"), [(y, mode) for y in MODES for mode in MODES[y]])
def test_score_gives_the_official_results(shared, capsys, year, mode):
    queries, key, runs = real_files(shared, year)
    flags = f"--rules={year}", f"--queries={queries}", f"--key={key}", f"--mode={mode}"
    call_command("score", *flags, *runs, "--json")
    results = json.loads(capsys.readouterr().out)
    scores = {run_name(Path(result.pop("file"))): result for result in results}
    assert scores == expected_scores(shared, year, mode)


@pytest.fixture
def task(tmp_path):
    return "--rules=2013", f"--queries={write(tmp_path, write_queries(QUERIES, RULES), name='q')}"


def test_score_takes_own_slots_a_subset_and_a_breakdown(task, tmp_path, capsys):
    rows = [row("cup", "C", slot="per:awards"), row("x", "C", slot="org:website", query="Q2")]
    key = write(tmp_path, write_key(rows, RULES), name="key")
    run = write(tmp_path, write_run(Run("r", "r", responses(answer("cup", "per:awards"))), RULES))
    subset = write(tmp_path, "Query,", '"Q1",', name="subset")
    flags = f"--key={key}", "--slot=per:awards", f"--subset={subset}", "--by=slot", "--json"
    call_command("score", *task, *flags, run)
    (result,) = json.loads(capsys.readouterr().out)
    assert (result["f1"], list(result["by"])) == (1, ["per:awards"])


@pytest.mark.parametrize(("flags", "counts"), [((), (0, 0)), (("--nocase",), (1, 1))])
def test_nocase_matches_fillers_in_any_case(task, tmp_path, capsys, flags, counts):
    key = write(tmp_path, write_key([row("Pilot", "C", 1)], RULES), name="key")
    run = write(tmp_path, line_2013(filler="PILOT"), line_2013()).read_text().replace("0-9", "")
    call_command("score", *task, f"--key={key}", "--json", *flags, write(tmp_path, run))
    (result,) = json.loads(capsys.readouterr().out)
    assert (result["correct"], result["redundant"]) == counts


def test_score_names_ids_that_differ_in_their_release(task, tmp_path, capsys):
    key = write(tmp_path, write_key([row("pilot", "C", docid="D1.LDC2009T13")], RULES), name="key")
    call_command("score", *task, f"--key={key}", write(tmp_path, line_2013()))
    assert "cites D1 where the key has D1.LDC2009T13" in capsys.readouterr().err


def test_validate_fails_on_an_invalid_run_and_passes_a_tolerated_one(task, tmp_path, capsys):
    call_command("validate", *task, write(tmp_path, line_2013(confidence="7")))
    assert "line 1: the confidence 7.0" in capsys.readouterr().out
    with pytest.raises(CommandError, match="1 of 1 runs"):
        call_command("validate", *task, write(tmp_path, line_2013(), line_2013(query="Q9")))


def test_validate_checks_offsets_against_a_corpus(task, tmp_path, capsys):
    corpus = write(tmp_path, '<DOC id="D1">Ilse, the pilot of the ferry.</DOC>', name="news.sgm")
    run = write(tmp_path, line_2013(), line_2013(spans="10-99"))
    with pytest.raises(CommandError):
        call_command("validate", *task, f"--corpus={corpus}", run, "--json")
    (report,) = json.loads(capsys.readouterr().out)
    assert [(fault["line"], fault["severity"]) for fault in report["faults"]] == [(2, "invalid")]
