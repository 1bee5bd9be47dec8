import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.kbp.answers import make_answer
from annotator.kbp.keys import read_key, write_key
from annotator.kbp.records import KeyRow, Response, Run, Span
from annotator.kbp.rules import YEARS, rules_for
from annotator.kbp.runs import read_run, scan_run, write_run
from core.faults import BadInput
from tests.formats.samples import QUERIES, line_2013, write

RULES = rules_for(2013)
SPANS = [Span("D1", 10, 14), Span("D1", 20, 22)]


def saved(text, columns, separator, quoting, headed):
    rows = [[*line.split("\t"), "", ""] for line in text.splitlines()]
    above = [["KBP2013 results"], [""] * 3, [name.title() for name in columns]] if headed else []
    out = io.StringIO()
    csv.writer(out, delimiter=separator, quoting=quoting).writerows([*above, *rows, [""] * 9])
    return out.getvalue()


@given(
    st.sampled_from(YEARS),
    st.lists(st.text('a é",;|', min_size=1).filter(str.strip), min_size=1, max_size=3),
    st.sampled_from(
        [("\t", csv.QUOTE_ALL), (",", csv.QUOTE_ALL), *((m, csv.QUOTE_MINIMAL) for m in ",;|")]
    ),
    st.booleans(),
)
def test_a_saved_run_and_key_read_like_clean_ones(tmp_path_factory, year, fillers, dialect, headed):
    folder, rules = tmp_path_factory.mktemp("saved"), rules_for(year)
    answers = [make_answer(rules, "Q1", "per:title", text, SPANS, SPANS, SPANS) for text in fillers]

    key = write_key([KeyRow(answer, "C", 3) for answer in answers], rules)
    rows, _ = read_key(write(folder, saved(key, rules.key_columns, *dialect, headed)), rules)
    assert rows == read_key(write(folder, key), rules)[0]

    text = write_run(Run("r", "r", [Response(answer, 0.25, 1) for answer in answers]), rules)
    clean, _ = read_run(write(folder, text), rules, QUERIES)
    path = write(folder, saved(text, rules.run_columns, *dialect, headed), name="team_1.CSV")
    run, [(severity, fault)] = scan_run(path, rules, QUERIES)
    assert [one[:2] for one in run.responses] == [one[:2] for one in clean.responses]
    assert (run.name, severity) == ("team_1", "invalid")
    assert "not in the form that the official scorer takes" in fault.cause


def test_numbers_and_letter_case_as_people_type_them(tmp_path):
    lines = "Q1;PER:Title;r;D1;Pilot;10.0;14.0;0;40;0,5", "Q1;per:age;r;nil;;;;;;"
    run, (warning,) = read_run(write(tmp_path, *lines), rules_for(2012), QUERIES)
    assert run.responses == [(("Q1", "per:title", "Pilot", "D1", "10-14", "", "0-40"), 0.5, 1)]
    assert "decimal commas" in warning.cause


@pytest.mark.parametrize(("filler", "warned"), [('"Ace"', 0), ('"Ace', 0), ('"Orm, Jr."', 1)])
def test_quotation_marks_in_an_official_file_belong_to_the_filler(tmp_path, filler, warned):
    run, warnings = read_run(write(tmp_path, line_2013(filler=filler)), RULES, QUERIES)
    assert (run.responses[0].answer.filler, len(warnings)) == (filler, warned)


GOOD = line_2013().replace("\t", ",")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([GOOD.replace("0-9", "0-9,20-22")], "line 1: has 10 comma-separated"),
        ([GOOD, GOOD.replace("pilot", '"chief\npilot"')], "line 2: a quoted cell is not closed"),
        ([GOOD, GOOD.replace("pilot", '"chief\tpilot"')], "line 2: a cell holds a tab"),
        (["Query ID,Slot,Run,Filler,Doc ID", GOOD], "line 1: 'Filler' heads the column of docid"),
        (["Q1,per:title,run", GOOD], "line 1: has 3 comma-separated"),
        ([line_2013(), GOOD], "line 2: has 1 tab-separated"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(tmp_path, lines, message):
    with pytest.raises(BadInput, match=message):
        read_run(write(tmp_path, *lines), RULES, QUERIES)


def test_a_respelled_date_is_named(tmp_path):
    line = GOOD.replace("per:title", "per:date_of_birth").replace("pilot", "3/4/1961")
    _, warnings = read_run(write(tmp_path, GOOD, line), RULES, QUERIES)
    assert "dates on line 2 are not yyyy-mm-dd" in warnings[-1].cause
