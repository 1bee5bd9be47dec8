from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.fills.dates import normalise_date
from annotator.kbp.dates import is_normal_date

A_WEDNESDAY = date(2010, 1, 6)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1985", "1985-XX-XX"),
        ("Sept. 1985", "1985-09-XX"),
        ("the 4th of May, 1985", "1985-05-04"),
        ("the 1980s", "198X-XX-XX"),
        ("the early 1900s", "19XX-XX-XX"),
        ("May '85", "1985-05-XX"),
        ("5/4/1985", "1985-05-04"),
        ("24/5/85", "1985-05-24"),
        ("4.5.1985", "1985-05-04"),
        ("1985-05", "1985-05-XX"),
        ("1985-5-4", "1985-05-04"),
        ("xxxx-05-04", "XXXX-05-04"),
        ("New Year's Day 1985", "1985-01-01"),
        ("Jan. 2", "2010-01-02"),
        ("Dec. 30", "2009-12-30"),
        ("last January", "2009-01-XX"),
        ("May last year", "2009-05-XX"),
        ("Wednesday", "2010-01-06"),
        ("Thursday", "2009-12-31"),
        ("last Wednesday", "2009-12-30"),
        ("yesterday", "2010-01-05"),
        ("last month", "2009-12-XX"),
        ("two years ago", "2008-XX-XX"),
        ("February 30, 1985", None),
        ("long ago", None),
    ],
)
def test_a_date_is_read_from_the_text_and_the_documents_date(text, expected):
    found = normalise_date(text, A_WEDNESDAY)
    assert (found and found.text) == expected


def test_with_nothing_to_go_by_the_year_stays_unknown():
    assert normalise_date("May 4th", None).text == "XXXX-05-04"
    assert normalise_date("May 4th", A_WEDNESDAY, is_news=False).text == "XXXX-05-04"
    assert normalise_date("Tuesday", None) is None


@given(st.dates(date(1000, 1, 1)), st.sampled_from(["%B %d, %Y", "%d %b %Y", "%Y/%m/%d", "%Y%m%d"]))
def test_a_full_date_survives_any_usual_spelling(day, spelling):
    assert normalise_date(day.strftime(spelling), A_WEDNESDAY) == (day.isoformat(), False)


words = st.sampled_from(
    [
        "last",
        "next",
        "may",
        "31",
        "0",
        "999",
        "1985",
        "years",
        "days",
        "ago",
        "monday",
        "-",
        "/",
        "٣",
        "00",
    ]
)


@given(st.lists(words | st.text(max_size=3)).map(" ".join), st.none() | st.dates())
def test_any_text_gives_a_real_date_or_none(text, written):
    found = normalise_date(text, written)
    assert found is None or is_normal_date(found.text)
