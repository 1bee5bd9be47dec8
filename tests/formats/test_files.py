import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.kbp.answers import check_spans, make_answer, spans_of
from annotator.kbp.columns import read_answer
from annotator.kbp.keys import read_key, write_key
from annotator.kbp.queries import read_queries, write_queries
from annotator.kbp.records import Answer, KeyRow, Response, Run, Span
from annotator.kbp.rules import YEARS, rules_for
from annotator.kbp.runs import read_run, scan_run, write_run
from annotator.kbp.slots import canonical_name
from core.faults import BadInput
from tests.formats.samples import QUERIES, line_2013, write

RULES = rules_for(2013)
spans = st.builds(
    lambda docid, start, length: Span(docid, start, start + length),
    st.sampled_from(["D1", "eng-NG-1.2", "web:7"]),
    st.integers(1, 9999),
    st.integers(0, 99),
)
fillers = st.text(st.characters(min_codepoint=32, codec="utf-8"), min_size=1).filter(str.strip)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("files")


@pytest.mark.parametrize("year", YEARS)
def test_a_real_key_is_written_back_as_it_was(shared, year):
    path = shared / f"kbp/sf{year}/key.tsv.gz"
    rows, _ = read_key(path, rules_for(year))
    original = gzip.decompress(path.read_bytes()).decode(errors="replace")
    assert write_key(rows, rules_for(year)).split("\n") == original.split("\n")


@pytest.mark.parametrize("year", YEARS)
def test_real_queries_survive_a_round_trip(shared, tmp_path, year):
    queries = read_queries(next(shared.glob(f"kbp/sf{year}/queries.xml*")))
    assert read_queries(write(tmp_path, write_queries(queries, rules_for(year)))) == queries


@pytest.mark.parametrize("year", [2012, 2013, 2014])
def test_open_slots_are_the_official_slot_list(shared, year):
    queries = read_queries(next(shared.glob(f"kbp/sf{year}/queries.xml*")))
    pairs = {f"{q.id}:{slot.name}" for q in queries for slot in rules_for(year).open_slots(q)}
    assert pairs == set((shared / f"kbp/sf{year}/slots.txt").read_text().split())


@pytest.mark.parametrize("year", YEARS)
def test_every_slot_has_a_2014_name(year):
    assert set(map(canonical_name, rules_for(year).slots)) == set(rules_for(2014).slots)


@given(st.sampled_from(YEARS), fillers, spans, st.lists(spans, max_size=5), st.sampled_from("CRXW"))
def test_a_fill_reads_back_unchanged_from_run_and_key(folder, year, filler, span, more, verdict):
    rules = rules_for(year)
    answer = make_answer(rules, "Q1", "per:title", filler, [span], more, more)
    (row,), _ = read_key(write(folder, write_key([KeyRow(answer, verdict, 3)], rules)), rules)
    assert row[:3] == (answer, verdict, 3)

    text = write_run(Run("r", "r", [Response(answer, 0.25, 1)]), rules)
    (response,) = read_run(write(folder, text), rules, QUERIES)[0].responses
    # Runs had no offsets before 2012.
    assert response.answer == (answer if year >= 2012 else answer._replace(filler_spans=""))


cells = st.sampled_from(["1-2", "D:1-2", "7", "-1", "", "NIL", "²", "1-2,", ":1-2", " 3-4", "x"])


@given(st.sampled_from(YEARS), st.lists(st.lists(cells, min_size=1, max_size=8), max_size=8))
def test_each_line_is_read_or_reported(folder, year, lines):
    lines = [["Q1", "per:title", "run", "D:1-2", *line] for line in lines]
    run, findings = scan_run(write(folder, *map("\t".join, lines)), rules_for(year), QUERIES)
    read = {response.line for response in run.responses if spans_of(response.answer)}
    reported = {fault.line for _, fault in findings}
    assert read | reported >= set(range(1, len(lines) + 1))


def test_a_run_saved_on_windows_reads_like_a_clean_one(tmp_path):
    lines = [line_2013(), line_2013(filler='"chief\x85pilot\xa0')]
    clean = read_run(write(tmp_path, *lines), RULES, QUERIES)
    (tmp_path / "team_1.gz").write_bytes(
        gzip.compress(("\ufeff" + "\t\r\n".join(lines) + "\r\n\t\t\r\n").encode())
    )
    assert read_run(tmp_path / "team_1.gz", RULES, QUERIES) == clean
    assert clean[0][:2] == ("team_1", "team")
    assert clean[0].responses[1].answer.filler == '"chief\x85pilot\xa0'


def test_bytes_that_are_not_utf8_are_replaced_and_their_lines_named(tmp_path):
    path = write(tmp_path, line_2013(filler="\ufffd"), line_2013(filler="caf?"))
    path.write_bytes(path.read_bytes().replace(b"?", b"\xe9"))
    run, (warning,) = read_run(path, RULES, QUERIES)
    assert run.responses[1].answer.filler == "caf\ufffd"
    assert warning.cause.endswith("on line 2")


def test_utf16_is_refused_by_name(tmp_path):
    (tmp_path / "run").write_text(line_2013(), encoding="utf-16")
    with pytest.raises(BadInput, match="UTF-16"):
        read_run(tmp_path / "run", RULES, QUERIES)


def test_2010_runs_may_be_separated_by_spaces(tmp_path):
    path = write(tmp_path, "Q1 per:title run D1 chief pilot", "Q1 per:age run NIL")
    run, warnings = read_run(path, rules_for(2010), QUERIES)
    assert [response.answer.filler for response in run.responses] == ["chief pilot"]
    assert not warnings


def test_nil_is_the_one_answer_of_a_single_valued_slot(tmp_path):
    path = write(tmp_path, "Q1\tper:age\trun\tNIL", line_2013(slot="per:age"))
    run, (warning,) = read_run(path, RULES, QUERIES)
    assert (run.responses, warning.line) == ([], 2)


def test_a_run_for_other_queries_is_refused(tmp_path):
    with pytest.raises(BadInput, match="no line for the queries"):
        read_run(write(tmp_path, line_2013(query="Q9")), RULES, QUERIES)


def test_every_bad_line_of_a_key_is_named(tmp_path):
    good = "1\tQ1:per:age\tD1:0-9\t44\tD1:3-4\tC\tC\t1"
    lines = good, good.replace("\tC\tC", "\tY\tC"), good[:-1] + "one", good[:-2]
    with pytest.raises(BadInput) as refusal:
        read_key(write(tmp_path, *lines), rules_for(2014))
    assert [fault.line for fault in refusal.value.faults] == [2, 3, 4]


def test_every_bad_query_is_named(tmp_path):
    query = '<query id="{}"><name>Ilse</name><enttype>{}</enttype></query>'.format
    path = write(tmp_path, "<q>", query("A", "per"), query("A", "PER"), query("B", "GPE"), "</q>")
    with pytest.raises(BadInput) as refusal:
        read_queries(path)
    assert [fault.line for fault in refusal.value.faults] == [3, 4]


def test_a_2014_span_may_have_150_characters():
    filler = [Span("D1", 0, 4)]
    assert check_spans(rules_for(2014), filler, [Span("D1", 0, 149)]) == []
    (cause,) = check_spans(rules_for(2014), filler, [Span("D1", 0, 150)])
    assert "151 characters" in cause


@pytest.mark.parametrize("year", [2010, 2012, 2014])
def test_a_file_of_another_year_is_refused_in_a_few_words(tmp_path, year):
    path = write(tmp_path, *[line_2013()] * 50)
    for read in (read_run, read_key):
        with pytest.raises(BadInput, match=f"Is it a {year}") as refusal:
            read(path, rules_for(year), QUERIES)
        assert len(refusal.value.faults) == 2


@given(
    docid=st.from_regex(r"[A-Za-z_.:-]{1,8}", fullmatch=True),
    ends=st.tuples(*[st.text("012", min_size=1, max_size=9)] * 2),
)
def test_a_span_reads_the_same_with_or_without_padding(docid, ends):
    def read(column):
        cells = {"filler": "x", "filler_spans": column, "justification_spans": column}
        return read_answer("Q", "per:age", cells, rules_for(2014))

    tidy = f"{docid}:{int(ends[0])}-{int(ends[1])}"
    assert read(f"{docid}:{ends[0]}-{ends[1]}") == read(f" {tidy} ")
    assert read(tidy) == Answer("Q", "per:age", "x", docid, tidy, "", tidy)
