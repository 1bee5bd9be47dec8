"""The index finds what reading every document would find."""

import re
import unicodedata
from itertools import pairwise

import tantivy
from hypothesis import given, settings
from hypothesis import strategies as st

from search.engine.highlight import matches, raw_spans
from search.engine.index import find
from search.engine.parser import parse
from search.engine.passages import passages
from search.engine.query import BadQuery
from search.engine.schema import LAYOUT, entry
from search.text import Shown, shown_text
from tests.search.documents import atoms, raw_of, shown_of

corpora = st.lists(atoms, min_size=3, max_size=12)


def searcher_of(corpus):
    index = tantivy.Index(LAYOUT.schema)
    for name, analyzer in LAYOUT.tokenizers.items():
        index.register_tokenizer(name, analyzer)
    writer = index.writer(15_000_000, 1)
    for number, document in enumerate(corpus):
        writer.add_document(entry(number, f"D{number}", raw_of(document)))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return index.searcher()


def numbers(searcher, query):
    found = find(searcher, query, 0, 100, fold=False)
    assert found.total == len(found.groups)
    return {number for (number,) in found.groups}


def words(text):
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain.casefold())


def within_one_edit(a, b):
    cuts = [(a[:i], a[i:]) for i in range(len(a) + 1)]
    return b in {
        changed
        for left, right in cuts
        for letter in ("", *b)
        for changed in (left + letter + right, left + letter + right[1:])
    } | {left + right[1::-1] + right[2:] for left, right in cuts}


def phrase(typed, prefix):
    pattern = re.compile(" " + " ".join(words(" ".join(typed))) + ("" if prefix else " "))
    text = '"' + " ".join(typed) + "*" * prefix + '"'
    return text, lambda found: bool(pattern.search(f" {' '.join(found)} "))


def near(typed, gap):
    def holds(found):
        return all(
            any(
                (x, y) == (a, b) and 0 < abs(i - j) <= gap + 1
                for i, x in enumerate(found)
                for j, y in enumerate(found)
            )
            for a, b in pairwise(words(" ".join(typed)))
        )

    return f'"{" ".join(typed)}"~{gap}', holds


def fuzzy(typed):
    return f"{typed}~", lambda found: any(within_one_edit(words(typed)[0], w) for w in found)


word = st.sampled_from(["ana", "ÁNA", "ruiz", "of", "an", "strasse", "Straße", "ruzi"])
terms = st.one_of(
    word.map(lambda typed: (typed, lambda found: words(typed)[0] in found)),
    st.builds(phrase, st.lists(word, min_size=1, max_size=3), st.booleans()),
    st.builds(near, st.lists(word, min_size=2, max_size=3), st.integers(0, 3)),
    st.builds(fuzzy, word),
)


def combined(parts, operator):
    rule = any if operator == " OR " else all
    text = "(" + operator.join(text for text, _ in parts) + ")"
    return text, lambda found: rule(holds(found) for _, holds in parts)


def negated(part):
    return f"NOT {part[0]}", lambda found: not part[1](found)


queries = st.recursive(
    terms,
    lambda inner: (
        st.builds(negated, inner)
        | st.builds(
            combined,
            st.lists(inner, min_size=1, max_size=3),
            st.sampled_from([" ", " AND ", " OR "]),
        )
    ),
    max_leaves=5,
)


@given(corpora, st.lists(queries, min_size=5, max_size=10))
def test_ranked_search_finds_what_a_scan_finds(corpus, asked):
    searcher = searcher_of(corpus)
    for text, holds in asked:
        expected = {n for n, document in enumerate(corpus) if holds(words(shown_of(document)))}
        assert numbers(searcher, parse(text)) == expected, text


@given(atoms, st.lists(terms, min_size=5, max_size=10))
def test_a_matching_document_has_spans_that_match_in_turn(document, asked):
    raw = raw_of(document)
    for text, holds in asked:
        spans = raw_spans(parse(text), raw)
        shown = Shown.of(raw)
        chosen = passages(shown, matches(parse(text), shown.text))
        assert any(part.hit for part in chosen[0].parts) == bool(spans)
        for passage in chosen:
            written = "".join(part.text for part in passage.parts).strip()
            assert written == shown_text(raw, passage.start, passage.end)
        if holds(words(shown_of(document))):
            assert spans, text
        if '"~' not in text:
            assert all(holds(words(shown_text(raw, *span))) for span in spans), text


def has_exactly(shown, string):
    for start in range(len(shown)):
        before, after = shown[:start][-1:], shown[start + len(string) :][:1]
        cuts_a_word = (before + string[0]).isalnum() and before != ""
        cuts_a_word |= (string[-1] + after).isalnum() and after != ""
        if shown.startswith(string, start) and not cuts_a_word:
            return True
    return False


@given(corpora, st.lists(st.tuples(st.integers(0, 999), st.integers(1, 12)), min_size=10))
def test_exact_search_finds_what_a_scan_finds(corpus, cuts):
    searcher, texts = searcher_of(corpus), [shown_of(document) for document in corpus]
    everything = " ".join(texts)
    for start, length in cuts:
        string = everything[start % len(everything) :][:length].strip() or "ana"
        expected = {n for n, shown in enumerate(texts) if has_exactly(shown, string)}
        query = parse(string, exact=True)
        assert numbers(searcher, query) == expected, string
        for number, document in enumerate(corpus):
            found = [shown_text(raw_of(document), *s) for s in raw_spans(query, raw_of(document))]
            assert bool(found) == (number in expected)
            assert all(text.startswith(string) and text.endswith(string) for text in found)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*'()"“~*-:.[] 2é', "AND", "OR", "NOT", "ana", "date:", "docid:"])))
def test_any_query_is_run_or_refused_with_a_place(pieces):
    text = "".join(pieces)
    try:
        query = parse(text)
    except BadQuery as error:
        assert 0 <= error.position <= len(text)
    else:
        assert numbers(ONE_DOCUMENT, query) <= {0}


ONE_DOCUMENT = searcher_of([[("ana", "ana")]])
