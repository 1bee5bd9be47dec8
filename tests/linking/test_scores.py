import csv
import json
from dataclasses import astuple
from io import StringIO

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from annotator.kbp.links import GoldLink
from assessment.methods.links import LinkScorer, b_cubed

LINKS = st.sampled_from(["E1", "E2", "E3", "NIL", "NIL1", "NIL2"])


def run_of(links):
    return {f"Q{number}": link for number, link in enumerate(links)}


def gold_of(links):
    return {query: GoldLink(query, link) for query, link in run_of(links).items()}


def score_links(gold, run):
    return LinkScorer(gold).score(run)


def test_b_cubed_has_the_reference_values():
    score = score_links(
        gold_of(["E1", "E1", "E1", "E2", "NIL1", "NIL1"]),
        run_of(["E1", "E1", "E2", "E2", "NIL7", "NIL7"]),
    )
    assert astuple(score.b3) == pytest.approx((5 / 6, 7 / 9, 0.804598), abs=1e-6)
    assert astuple(score.b3_plus) == pytest.approx((3 / 4, 13 / 18, 0.735849), abs=1e-6)
    assert astuple(score.overall) == pytest.approx((6, 5, 3, 5 / 6, 8 / 9))


def test_an_empty_run_has_no_precision():
    score = score_links(gold_of(["E1"]), {})
    assert (astuple(score.b3_plus), score.overall.micro, score.unanswered) == ((None, 0, 0), 0, 1)
    assert astuple(b_cubed({}, {})) == (None, None, None)


@given(st.lists(st.tuples(LINKS, LINKS), min_size=1, max_size=12))
def test_b_cubed_plus_is_the_mean_over_queries_of_their_overlap(pairs):
    gold, run = zip(*pairs, strict=True)
    right = [(g, r) for g, r in pairs if g == r or g[:3] == r[:3] == "NIL"]
    score = score_links(gold_of(gold), run_of(run)).b3_plus
    precision = sum(pairs.count(pair) / run.count(pair[1]) for pair in right) / len(pairs)
    recall = sum(pairs.count(pair) / gold.count(pair[0]) for pair in right) / len(pairs)
    assert (score.precision, score.recall) == pytest.approx((precision, recall))


def test_runs_are_compared_entity_by_entity():
    gold = gold_of(["E1", "E1", "NIL1"])
    first, second = run_of(["E1", "E1", "E1"]), run_of(["E1", "NIL", "NIL"])
    assert list(map(LinkScorer(gold).by_entity, (first, second))) == [[1, 0], [0.5, 1]]


def test_the_command_agrees_with_neleval_on_the_real_runs(shared):
    with (shared / "kbp/expected_scores_el.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 6
    for row in rows:
        folder = shared / f"kbp/el{row.pop('year')}"
        run, output = folder / "runs" / row.pop("run_file"), StringIO()
        call_command("score_links", run, "--json", gold=folder / "gold.tab", stdout=output)
        [score] = json.loads(output.getvalue())
        assert score["file"] == str(run)
        expected = {k.replace("b3plus", "b3_plus"): float(v) for k, v in row.items() if v}
        assert {name: score[name] for name in expected} == pytest.approx(expected, abs=5e-4)
