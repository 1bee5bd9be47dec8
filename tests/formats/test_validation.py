import pytest

from annotator.kbp.queries import read_queries
from annotator.kbp.rules import rules_for
from annotator.kbp.validation import validate_runs
from tests.formats.samples import QUERIES, line_2013, write

FAULTS = [
    ("Q1\tper:title\trun", "rejected", "3 tab-separated columns"),
    (line_2013(spans="ten"), "rejected", "filler offsets"),
    (line_2013(query="Q9"), "invalid", "unknown query"),
    (line_2013(slot="per:employee_of"), "invalid", "have per:employee_or_member_of"),
    (line_2013(spans="1-2,3-4,5-6"), "invalid", "allow 2 filler spans"),
    (line_2013(filler="a", confidence="high"), "invalid", "confidence 'high'"),
    (line_2013(filler="c") + "\tnote", "invalid", "10 tab-separated columns"),
    (line_2013(filler="d", confidence=""), "invalid", "8 tab-separated columns"),
    (line_2013(slot="per:age", filler="45"), "invalid", "only line 1 is scored"),
    (line_2013(spans="10-99"), "invalid", "runs past the 41 characters"),
    (line_2013(spans="14-10"), "tolerated", "ends before it starts"),
    (line_2013(filler="b", confidence="7"), "tolerated", "between 0 and 1"),
    (line_2013(slot="per:date_of_birth", filler="1985-13-01"), "tolerated", "yyyy-mm-dd"),
    (line_2013(slot="per:religion"), "tolerated", "ignores per:religion"),
    (line_2013(slot="org:website"), "tolerated", "not a slot of Q1"),
    (line_2013(slot="per:spouse", filler="Odo"), "tolerated", "offsets hold 'pilot'"),
    (line_2013().replace("D1", "D9"), "tolerated", "no document D9"),
]


def test_every_fault_is_reported_at_once(tmp_path):
    path = write(tmp_path, line_2013(slot="per:age"), *(line for line, _, _ in FAULTS))
    corpus = {"D1": "Ilse, the pilot".ljust(41)}
    [(_, findings)], _ = validate_runs([path], rules_for(2013), QUERIES, lambda _: corpus.items())
    assert [fault.line for _, fault in findings] == list(range(2, len(FAULTS) + 2))
    for (severity, fault), (_, expected, words) in zip(findings, FAULTS, strict=True):
        assert severity == expected
        assert words in fault.cause


@pytest.mark.parametrize("year", [2012, 2013, 2014])
def test_the_faults_of_real_runs_are_all_tolerated(shared, year):
    queries = read_queries(next(shared.glob(f"kbp/sf{year}/queries.xml*")))
    checked, _ = validate_runs(list(shared.glob(f"kbp/sf{year}/runs/*")), rules_for(year), queries)
    assert {severity for one in checked for severity, _ in one.findings} == {"tolerated"}


@pytest.mark.parametrize(("cited", "held"), [("D1", "D1.LDC2009T13"), ("D1.LDC98T25", "D1")])
def test_a_corpus_of_another_release_is_named(tmp_path, cited, held):
    def documents(wanted):
        return [(held, "Ilse, the pilot")] if held in wanted else []

    path = write(tmp_path, line_2013().replace("D1", cited))
    _, [warning] = validate_runs([path], rules_for(2013), QUERIES, documents)
    assert warning.cause.startswith(f"has {held} where the runs cite {cited}.")


def test_a_missing_corpus_is_one_warning(tmp_path):
    path = write(tmp_path, *(line_2013().replace("D1", f"D{n}") for n in range(30)))
    [(_, findings)], [warning] = validate_runs([path], rules_for(2013), QUERIES, lambda _: ())
    assert findings == []
    assert "lacks 30 of the 30" in warning.cause
