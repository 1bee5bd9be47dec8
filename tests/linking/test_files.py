import pytest

from annotator.kbp.links import (
    GoldLink,
    read_gold,
    read_link_queries,
    read_link_run,
    write_gold,
    write_link_queries,
)
from core.faults import BadInput


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "links.tab").write_bytes(text.encode())
        return tmp_path / "links.tab"

    return write


@pytest.mark.parametrize("columns", ["GPE\tYES\tNW", "GPE\tNW\tYES", "gpe\tNW\tY\tN"])
def test_each_years_gold_layout_reads_alike(file, columns):
    assert read_gold(file(f"Q1\tE1\t{columns}\n")) == {
        "Q1": GoldLink("Q1", "E1", "GPE", "NW", True)
    }


@pytest.mark.parametrize("year", [2010, 2011, 2012, 2013])
def test_real_queries_and_gold_survive_a_round_trip(shared, file, year):
    queries = read_link_queries(shared / f"kbp/el{year}/queries.xml.gz")
    gold = read_gold(shared / f"kbp/el{year}/gold.tab")
    assert {query.id for query in queries} == set(gold)
    assert {row.genre for row in gold.values()} <= {"NW", "WL", "WB", "DF"}
    assert read_link_queries(file(write_link_queries(queries))) == queries
    assert read_gold(file(write_gold(gold.values()))) == gold


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffquery_id\tlink\r\nQ1\tE1\r\n\r\nQ2\tnil2\r\n",
        '"Q1","E1"\n,\n"Q2","NIL2"',
        "Q1  E1 0.5\nQ2 NIL2",
        "Q1;E1;0,5\nQ2;NIL2;1",
        "Q1;E9;0,2\nQ1;E1;0,7\nQ2;NIL2;1",
        'Q1,E9,"0,2"\nQ1,E1,"0,7"\nQ2,NIL2,1',
        "Q1\tE9\t0.2\nQ1\tE1\t0.7\nQ2\tNIL2\nQ2\tNIL2",
    ],
)
def test_runs_read_as_people_save_them(file, text):
    assert read_link_run(file(text), {"Q1", "Q2"}) == ({"Q1": "E1", "Q2": "NIL2"}, [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Q1\tE1\nQ1\tE2", "line 2: Q1 has two links"),
        ("Q1\tE1\t0.9\nQ1\tE2\tn/a", "Q1 has two links"),
        ("Q1\tE1\nQ2", "line 2: 'Q2' is not a query id"),
        ("Q7\tE1", "answers none of the queries"),
    ],
)
def test_a_bad_run_is_refused_with_its_cause(file, text, message):
    with pytest.raises(BadInput, match=message):
        read_link_run(file(text), {"Q1", "Q2"})


@pytest.mark.parametrize("line", ["Q2", "Q2\tGPE\tNW", "Q2 E2 GPE"])
def test_a_line_that_is_no_gold_link_is_never_scored_as_one(file, line):
    with pytest.raises(BadInput, match="line 1"):
        read_gold(file(f"{line}\nQ1\tE1\tGPE\n"))


@pytest.mark.parametrize("mark", "\t;, ")
@pytest.mark.parametrize("above", ["Gold links", "EL13 gold\n\nmention\tlink\ttype"])
def test_a_title_and_header_are_no_gold_links(file, above, mark):
    text = f"{above}\nQ1\tE1\tGPE\n".replace("\t", mark)
    assert read_gold(file(text)) == {"Q1": GoldLink("Q1", "E1", "GPE")}


def test_unknown_and_unanswered_queries_are_reported(file):
    links, warnings = read_link_run(file("Q1\tE1\nQ7\tE1"), {"Q1", "Q2"})
    assert links == {"Q1": "E1"}
    assert [warning.cause for warning in warnings] == [
        "unknown queries are left out, on line 2",
        "1 of 2 queries have no answer, and score 0",
    ]
