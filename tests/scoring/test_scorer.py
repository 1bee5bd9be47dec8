import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.kbp.records import KeyRow, Response
from annotator.kbp.rules import rules_for
from assessment.methods.scoring.breakdowns import break_down
from assessment.methods.scoring.curves import precision_recall
from assessment.methods.scoring.matching import conflicts
from assessment.methods.scoring.scorer import Scorer
from core.faults import Refused
from tests.formats.samples import QUERIES, answer, responses, row

KEY = [row("pilot", "C", 1), row("aviator", "C", 1), row("mayor", "R", 2), row("chief", "X")]
RUN = responses(*map(answer, ["aviator", "pilot", "mayor", "chief", "cook"]))


def scorer(year, key=KEY, mode="official"):
    return Scorer(rules_for(year), QUERIES, key, mode)


@pytest.mark.parametrize(
    ("year", "mode", "counts"),
    [
        (2010, "official", (1, 5, 1)),
        (2013, "official", (2, 5, 2)),
        (2013, "diagnostic", (1, 4, 1)),
    ],
)
def test_a_known_answer_counts_as_the_year_and_mode_say(year, mode, counts):
    tally = scorer(year, mode=mode).score(RUN)
    assert (tally.hits, tally.responses, tally.reference) == counts
    assert (tally.redundant_in_run, tally.inexact, tally.wrong, tally.unjudged) == (1, 1, 1, 1)


def test_an_empty_run_has_no_precision():
    tally = scorer(2013).score([])
    assert (tally.precision, tally.recall, tally.f1) == (None, 0, 0)


def test_only_the_first_answer_of_a_single_valued_slot_is_scored():
    run = responses(answer("43", "per:age"), answer("44", "per:age"), answer("x", "per:religion"))
    tally = scorer(2012, [row("44", "C", 1, slot="per:age")]).score(run)
    assert (tally.responses, tally.correct) == (1, 0)


@pytest.mark.parametrize(("year", "reference"), [(2012, 1), (2013, 2), (2014, 1)])
def test_a_single_valued_slot_with_a_new_and_a_known_answer(year, reference):
    key = [row("44", "C", 1, slot="per:age"), row("43", "R", 2, slot="per:age")]
    assert scorer(year, key).reference.total == reference


def test_misses_are_the_classes_that_a_run_did_not_find():
    scoring = scorer(2013)
    assert scoring.misses(scoring.outcomes(RUN[:1])) == [KEY[2]]


def test_rows_that_would_stop_the_2012_scorer_are_named():
    key = [row("pilot", "C", 1), row("pilot", "W", start=20)]
    assert len(conflicts(key, rules_for(2012))) == 1
    assert conflicts(key, rules_for(2013)) == []


def test_a_mode_that_the_year_lacks_is_refused():
    with pytest.raises(Refused, match="official, anydoc"):
        scorer(2012, mode="ignoreoffsets")


def test_the_curve_credits_the_most_confident_response_of_a_class():
    run = [r._replace(confidence=c) for r, c in zip(RUN, [0.1, 0.9, 0.5, 0.5, 0.2], strict=True)]
    points = precision_recall(scorer(2013), scorer(2013).outcomes(run))
    assert [(p.confidence, p.responses, p.hits) for p in points] == [
        (0.9, 1, 1),
        (0.5, 3, 2),
        (0.2, 4, 2),
        (0.1, 5, 2),
    ]


answers = st.builds(
    answer,
    st.sampled_from("abc"),
    st.sampled_from(["per:title", "per:age"]),
    st.sampled_from(["D1", "D2"]),
    st.sampled_from([10, 20]),
)
rows = st.builds(KeyRow, answers, st.sampled_from("CRXWI"), st.integers(0, 3))


@given(
    st.sampled_from([(year, mode) for year in (2012, 2013) for mode in rules_for(year).modes]),
    st.lists(rows, unique_by=lambda row: row.answer),
    st.lists(st.builds(Response, answers, st.floats(0, 1), st.just(1))),
)
def test_breakdowns_and_curves_add_up_to_the_score(year_and_mode, key, run):
    year, mode = year_and_mode
    scoring = scorer(year, key, mode)
    outcomes = scoring.outcomes(run)
    tally = scoring.tally(outcomes)
    assert tally.responses == tally.correct + tally.redundant + tally.inexact + tally.wrong
    for by in ("slot", "query", "type", "genre"):
        parts = break_down(by, scoring, outcomes, QUERIES, str).values()
        assert sum(part.hits for part in parts) == tally.hits
        assert sum(part.responses for part in parts) == tally.responses
        assert by == "genre" or sum(part.reference for part in parts) == tally.reference
    for last in precision_recall(scoring, outcomes)[-1:]:
        assert (last.hits, last.responses) == (tally.hits, tally.responses)
