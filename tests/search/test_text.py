import pytest
from hypothesis import given
from hypothesis import strategies as st

from search.text import Shown, reading_view, sentence_around, shown_text, window
from tests.campaigns import newswire
from tests.search.documents import atoms, raw_of, shown_of, span_of


def texts(reading):
    return [" ".join("".join(run.text for run in block.runs).split()) for block in reading.blocks]


def span(raw, text):
    return raw.index(text), raw.index(text) + len(text) - 1


@given(atoms, st.data())
def test_a_raw_span_shows_as_its_text_without_markup(document, data):
    first = data.draw(st.integers(0, len(document) - 1))
    last = data.draw(st.integers(first, len(document) - 1))
    shown = shown_text(raw_of(document), *span_of(document, first, last))
    assert shown == shown_of(document[first : last + 1])


@given(atoms)
def test_each_shown_character_maps_to_raw_offsets_and_back(document):
    shown = Shown.of(raw_of(document))
    for index in range(len(shown.text)):
        assert shown.to_shown(*shown.to_raw(index, index + 1)) == (index, index + 1)


@given(atoms)
def test_the_reading_view_holds_all_the_text_at_its_raw_offsets(document):
    raw = raw_of(document)
    reading = reading_view(raw)
    assert " ".join(filter(None, texts(reading))) == shown_of(document)
    for run in (run for block in reading.blocks for run in block.runs):
        written = raw[run.start : run.end + 1]
        assert written == run.text if run.is_verbatim else written[0] + written[-1] == "&;"


@given(atoms, st.data())
def test_a_window_shows_all_of_its_span(document, data):
    first = data.draw(st.integers(0, len(document) - 1))
    last = data.draw(st.integers(first, len(document) - 1))
    reading = window(raw_of(document), [span_of(document, first, last)], context=0)
    assert shown_of(document[first : last + 1]) in " ".join(filter(None, texts(reading)))


def test_a_forum_thread_keeps_its_authors_and_quotes():
    raw = (
        '<doc id="F">\n<headline>\nKelp prices\n</headline>\n'
        '<post author="pim&amp;odo" datetime="2012-03-01T19:35:00" id="p1">\n'
        '<quote orig_author="ilsa">\nToo dear.\n</quote>\nSee <a href="x">this</a>\ntoday.\n\n'
        "1 < 2 <pim@example.org>\n</post>\n</doc>"
    )
    reading = reading_view(raw)
    assert [(b.kind, b.depth, t) for b, t in zip(reading.blocks, texts(reading), strict=True)] == [
        ("headline", 0, "Kelp prices"),
        ("byline", 0, "pim&odo"),
        ("byline", 0, "2012-03-01T19:35:00"),
        ("byline", 1, "ilsa"),
        ("paragraph", 1, "Too dear."),
        ("paragraph", 0, "See this today."),
        ("paragraph", 0, "1 < 2 <pim@example.org>"),
    ]


def test_a_newsgroup_post_shows_its_unclosed_quote_and_hides_its_id():
    raw = '<DOC>\n<DOCID> W </DOCID>\n<POST>\n<QUOTE PREVIOUSPOST="\n&gt; A "b"\n">\nYes.\n</DOC>'
    assert texts(reading_view(raw)) == ['> A "b"', "Yes."]


def test_plain_text_has_no_tags_and_long_lines_are_paragraphs():
    long = "word " * 40 + "end."
    assert texts(reading_view("a <b> &amp;\nc &notes;\r\n\r\nd")) == ["a <b> & c &notes;", "d"]
    assert texts(reading_view(f"{long}\nShort.\n{long}")) == [long, "Short.", long]


@pytest.mark.parametrize(
    "sentence",
    [
        "Mr. Pim J. Varnhagen joined Kelp Inc. on Jan. 5 for 1.5 mln.",
        '"Is it Pim?" she asked in the U.S.',
        'She said: "Pim left\nKelp &amp; Keel."',
    ],
)
def test_the_sentence_around_a_span_is_not_cut_at_abbreviations(sentence):
    raw = newswire("N", "Above", f"It rained.  {sentence} The end came.", "Below")
    assert sentence_around(raw, *span(raw, "Pim")) == span(raw, sentence)


def test_a_window_has_the_headline_and_a_sentence_on_either_side():
    body = newswire("N", "One. Two.", "Three. Four. Five. Six. Seven.", "Eight. Nine.")
    raw = body.replace("<TEXT>", "<HEADLINE>Head</HEADLINE><TEXT>")
    reading = window(raw, [span(raw, "Three"), span(raw, "Seven")])
    assert texts(reading) == ["Head", "Two.", "Three. Four.", "Six. Seven.", "Eight."]
    assert [block.after_gap for block in reading.blocks] == [False, True, False, True, False]
    assert reading.partial
    assert not window(raw, [(0, len(raw))]).partial
    assert texts(window(raw, [(9000, 9001)])) == ["Head", "Eight. Nine."]
