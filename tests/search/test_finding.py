import json
from datetime import date
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from search.corpus.finding import Search, search_corpus
from search.corpus.importing import add_documents
from search.corpus.models import Corpus
from search.engine.parser import parse
from search.engine.query import BadQuery
from search.holdings import index_folder
from tests.campaigns import newswire

STORY = "Orrery Freight bought Kelp &amp; Keel from the harbour board on Monday."
FILLER = "Nothing else happened in the harbour that day. " * 12
TEXTS = {
    "A_20090531.1": newswire("A", STORY),
    "A_20090601.2": newswire("A", STORY.replace(" from", "\nfrom")),
    "A_20100101.3": newswire("A", "Orrery began.", FILLER, "Orrery Freight won.", FILLER, "Kelp."),
    "eng-NG-4": "Kelp, kelp and kelp.",
}
ORIGINAL, COPY, LONG, POST = TEXTS


@pytest.fixture
def corpus(db):
    corpus = Corpus.objects.create(name="main")
    add_documents(corpus, TEXTS)
    return corpus


def found(corpus, query, **options):
    return set(search_corpus(corpus, Search(query, **options)).docids())


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output, stderr=StringIO())
    return output.getvalue()


def test_filters_work_in_the_query_and_beside_it(corpus):
    assert found(corpus, "kelp genre:Web") == found(corpus, "kelp", genre="web") == {POST}
    assert found(corpus, "kelp date:2009") == {ORIGINAL, COPY}
    assert found(corpus, "date:2009-06..") == found(corpus, "date:[200906 TO 2010]") == {COPY, LONG}
    assert found(corpus, "Kelp", exact=True, until=date(2009, 5, 31)) == {ORIGINAL}
    assert found(corpus, "kelp -docid:A_*") == found(corpus, "", docid=POST) == {POST}


def test_copies_of_a_story_are_one_hit_across_pages(corpus):
    pages = [search_corpus(corpus, Search("kelp", offset=n, limit=1)) for n in range(3)]
    assert [set(page.docids()) for page in pages] == [{POST}, {ORIGINAL, COPY}, {LONG}]
    assert [(page.total, page.more) for page in pages] == [(4, True), (4, True), (4, False)]
    assert pages[1].mark(read={ORIGINAL}, cited={POST}).hits[0].read
    assert not pages[1].hits[0].cited
    assert search_corpus(corpus, Search("kelp"), exclude={COPY}).docids() == [POST, LONG]


def test_many_copies_do_not_crowd_out_other_stories(corpus):
    add_documents(corpus, {f"copy{n}": "Kelp kelp kelp." for n in range(40)})
    first, second = search_corpus(corpus, Search("kelp", limit=2)).hits
    assert (first.copies, len(first.duplicates), second.docid) == (39, 20, POST)


def test_passages_show_the_most_terms_first_and_then_the_rest(corpus):
    (hit,) = search_corpus(corpus, Search("orrery freight kelp", docid=LONG)).hits
    marked = [[part.text for part in passage.parts if part.hit] for passage in hit.passages]
    assert marked == [["Orrery", "Freight"], ["Kelp"]]
    assert (hit.genre, hit.date) == ("newswire", date(2010, 1, 1))


def test_a_corpus_finds_only_its_own_documents(corpus):
    other = Corpus.objects.create(name="other")
    assert found(other, "kelp") == set()
    add_documents(other, {ORIGINAL: "Other kelp."})
    assert (found(other, "kelp"), found(corpus, "other")) == ({ORIGINAL}, set())


@pytest.mark.parametrize(
    ("query", "position", "cause"),
    [
        ('ana "ruiz', 4, "never closed"),
        ("(ana (ruiz)", 0, "never closed"),
        ("ana) ruiz", 3, "never opened"),
        ("ana ()", 4, "hold no words"),
        ("ana AND OR ruiz", 4, "AND needs a word after"),
        ("(OR ana)", 1, "OR needs a word before"),
        ("ana NOT", 4, "NOT needs a word after"),
        ("an*a", 2, "end of a word"),
        ("ana~3", 3, "1 to 2 edits"),
        ('"ana ruiz"~99', 10, "up to 50"),
        ("ana date:2009-13", 9, "Write a date"),
        ("😀 &", 0, "exact search"),
        ("(" * 11 + "a" + ")" * 11, 10, "10 deep"),
        ("a " * 101, 200, "100 words"),
        ("a" * 2001, 2000, "2,000 characters"),
    ],
)
def test_an_unreadable_query_is_refused_at_the_place(query, position, cause):
    with pytest.raises(BadQuery, match=cause) as refusal:
        parse(query)
    assert refusal.value.position == position


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("“Ana Ruiz”", '"ana ruiz"'),
        ("ana -ruiz", "ana AND NOT ruiz"),
        ("NOT NOT ana", "ana"),
        ("ana-ruiz", '"ana ruiz"'),
        ("a b OR c", "a (b OR c)"),
        ("a AND b OR c", "(a b) OR c"),
        ("Kelp & Keel", "kelp keel"),
        ("ORRERY NOTES", "orrery notes"),
    ],
)
def test_a_query_means_what_people_expect(typed, meant):
    assert parse(typed) == parse(meant)


def test_the_command_gives_every_document_with_raw_spans(corpus):
    result = json.loads(run("search", "Kelp & Keel", "--exact", "--json"))
    assert result["total"] == len(result["hits"]) == 2
    for hit in result["hits"]:
        assert [TEXTS[hit["docid"]][a : b + 1] for a, b in hit["spans"]] == ["Kelp &amp; Keel"]
    assert json.loads(run("search", "kelp", "--limit", "0", "--json"))["hits"] == []
    with pytest.raises(CommandError, match=r"  a \(b\n    \^"):
        run("search", "a (b")


def test_the_commands_build_a_lost_index(corpus):
    for pointer in index_folder(corpus).glob("current-*"):
        pointer.unlink()
    assert "[Keel]" in run("search", "keel")
    assert "Documents: 4" in run("rebuild_index")


def test_a_refused_first_import_leaves_no_corpus(db, tmp_path):
    with pytest.raises(CommandError, match=r"absent\.sgm: cannot be read"):
        run("import_corpus", str(tmp_path / "absent.sgm"))
    assert not Corpus.objects.exists()
