import gzip
import io
import json
import shutil
import tarfile
import zipfile
from datetime import date

import pytest

from core.faults import BadInput
from search import lines, sources
from search.corpus import indexing, staging
from search.corpus.finding import Search, search_corpus
from search.corpus.formats import read_documents
from search.corpus.importing import add_documents, import_corpus
from search.corpus.indexing import IndexUnavailable, rebuild_index, update_index
from search.corpus.models import Corpus
from search.holdings import index_folder
from search.text import shown_text
from tests.campaigns import newswire

KELP = [newswire(f"NW_ENG_2010030{n}.1", f"Kelp story {n}.") for n in range(1, 8)]


@pytest.fixture
def corpus(db):
    return Corpus.objects.create(name="main")


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / "input" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


def stored(corpus):
    return dict(corpus.documents.values_list("docid", "raw"))


def kelp(corpus):
    return search_corpus(corpus, Search("kelp"))


def tarred(name, content):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def test_each_format_is_stored_exactly_with_its_genre_and_date(corpus, write):
    news = KELP[0].replace("\n", "\r\n")
    web = "<DOC>\n<DOCID> W1 </DOCID>\n<DATETIME> 2007-11-15T01:08 </DATETIME>\n<POST>é\x85</DOC>"
    forum = '<doc id="F1">\n<post author="pim" datetime="2012-03-01T19:35:00">Hi</post>\n</doc>'
    line = {"ID": 7, "text": "One\u2028two", "title": "T", "genre": "Web", "date": "2004/2/9"}
    write("a.sgm", f"\ufeff<?xml version='1.0'?>\n<all>{news}\r\n{web}\n{forum}</all>")
    write("b.jsonl", f"\n{json.dumps(line, ensure_ascii=False)}\r\n\n")
    folder = write("note.txt", "Plain  <b>\r\n").parent
    write("README.txt", "Notes"), write("queries.xml", "<queries/>"), write(".DS_Store", b"\0")

    imported = import_corpus(corpus, [folder])

    assert set(corpus.documents.values_list("docid", "raw", "genre", "date", "title")) == {
        ("NW_ENG_20100301.1", news, "newswire", date(2010, 3, 1), ""),
        ("W1", web, "web", date(2007, 11, 15), ""),
        ("F1", forum, "forum", date(2012, 3, 1), ""),
        ("7", "One\u2028two", "web", date(2004, 2, 9), "T"),
        ("note", "Plain  <b>\r\n", "", None, ""),
    }
    assert (imported.added, imported.skipped_files, len(imported.warnings)) == (5, 2, 2)


def test_archives_are_read_through_and_a_repeat_adds_nothing(corpus, write):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("d/a.sgm.gz", gzip.compress(KELP[0].encode()))
        archive.writestr("__MACOSX/d/._a", b"\0")
        archive.writestr("d/b.tgz", tarred("b", KELP[1].encode()))
    paths = [
        write("a.zip", buffer.getvalue()),
        write("c.tar.gz", tarred("./c.gz", gzip.compress(KELP[2].encode()))),
    ]
    assert import_corpus(corpus, paths).added == 3
    again = import_corpus(corpus, paths)
    assert (again.added, again.known, kelp(corpus).total) == (0, 3, 3)


@pytest.mark.parametrize("chunk", [1, 3, 7, 50])
def test_documents_are_the_same_wherever_reading_pauses(write, monkeypatch, chunk):
    monkeypatch.setattr(lines, "_CHUNK", chunk)
    unclosed = KELP[1].removesuffix("</DOC>")
    path = write("a.sgm", f"{KELP[0]}\n{unclosed}{KELP[2]}{KELP[3]}\n")
    assert [r.raw for r in read_documents([path])] == [KELP[0], unclosed, KELP[2], KELP[3]]


@pytest.mark.parametrize("day", ["2009-05-31T10:00Z", "20090531", "31 May 2009", "5/31/2009"])
def test_a_date_with_one_meaning_is_read_however_it_is_spelled(write, day):
    path = write("a.jsonl", json.dumps({"id": "a", "text": "x", "date": day}))
    assert [record.date for record in read_documents([path])] == [date(2009, 5, 31)]


GOOD = KELP[1] + "\n"
BAD_FILES = [
    ("a.sgm", GOOD + KELP[0].replace("Kelp", "Keel"), "line 8: .* already in the corpus with diff"),
    ("a.sgm", GOOD + KELP[1].replace("Kelp", "Keel"), "line 8: .* also in .*a.sgm, line 1"),
    ("a.sgm", GOOD + "<DOC>x</DOC>", "line 8: the document has no id"),
    ("a.sgm", GOOD + KELP[2][:-9], "line 8: .* cut short"),
    ("a.sgm", GOOD + "lost</DOC>", "line 8: this </DOC> has no <DOC>"),
    ("a.sgm", GOOD.encode() + b"\xe9", "line 8: is not UTF-8"),
    ("a.sgm", GOOD + "\0", "line 8: has a NUL"),
    ("a.sgm.gz", gzip.compress(GOOD.encode())[:-12], "cannot be read"),
    ("a.tgz", tarred("a", GOOD.encode())[:-12], "cannot be read"),
    ("a.zip", b"PK\x03\x04 and no more", "cannot be read"),
    ("a.tgz", tarred("b", tarred("c", tarred("d", tarred("e", b"x")))), "3 archives deep"),
    ("a.jsonl", '{"id": "a", "text": "x"}\n{"id": ', "line 2: is not one JSON object"),
    ("a.jsonl", '{"id": "a"}', 'line 1: the object has no "text"'),
    ("a.jsonl", '{"id": "a", "text": ["x"]}', '"text" must be a string'),
    ("a.jsonl", '{"id": "a", "text": "\\u0000"}', "NUL"),
    ("a.jsonl", '{"id": "a,b", "text": "x"}', "has a comma"),
    ("a.jsonl", '{"id": "a", "text": "x", "date": "01/02/2004"}', "YYYY-MM-DD"),
    ("a.txt", "x" * (lines.MAX_RECORD + 1), "over the limit"),
    ("a.xml", "<queries/>", "holds no documents"),
    ("a.sgm", "", "holds no documents"),
]


def test_bad_input_is_named_and_changes_nothing(corpus, write, monkeypatch):
    monkeypatch.setattr(staging, "_BATCH_DOCUMENTS", 1)
    import_corpus(corpus, [write("first.sgm", KELP[0])])
    for name, content, message in BAD_FILES:
        with pytest.raises(BadInput, match=message):
            import_corpus(corpus, [write("good.sgm", KELP[5]), write(name, content)])
        assert list(stored(corpus).values()) == [KELP[0]]
    assert (kelp(corpus).total, kelp(corpus).incomplete) == (1, False)


def test_a_file_that_expands_without_end_is_refused(corpus, write, monkeypatch):
    monkeypatch.setattr(sources, "EXPANSION_ALLOWANCE", 1000)
    with pytest.raises(BadInput, match="expands to more than"):
        import_corpus(corpus, [write("a.sgm.gz", gzip.compress(b" " * 2_000_000))])


@pytest.mark.parametrize("step", ["Storing documents", "Indexing documents"])
def test_an_interrupted_import_says_so_and_resumes(corpus, write, monkeypatch, step):
    monkeypatch.setattr(staging, "_BATCH_DOCUMENTS", 2)
    monkeypatch.setattr(indexing, "_ROWS_PER_QUERY", 2)
    monkeypatch.setattr(indexing, "_CHARACTERS_PER_COMMIT", 200)
    import_corpus(corpus, [write("first.sgm", KELP[0])])
    path = write("a.sgm", "\n".join(KELP))

    def interrupt(done, total, message):
        if message == step and done >= 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_corpus(corpus, [path], interrupt)
    assert kelp(corpus).incomplete
    assert kelp(corpus).total < len(KELP)

    assert import_corpus(corpus, [path]).known >= 5
    assert sorted(stored(corpus).values()) == KELP
    assert (kelp(corpus).total, kelp(corpus).incomplete) == (len(KELP), False)


def test_search_works_all_through_a_rebuild(corpus, write, monkeypatch):
    monkeypatch.setattr(indexing, "_ROWS_PER_QUERY", 3)
    import_corpus(corpus, [write("a.sgm", "".join(KELP))])
    totals = []
    rebuild_index(corpus, lambda *_: totals.append(kelp(corpus).total))
    assert [*totals, kelp(corpus).total] == [7, 7, 7, 7]
    assert len(list(index_folder(corpus).glob("build-*"))) == 1


def test_a_lost_or_outdated_index_is_reported_and_mended(corpus):
    add_documents(corpus, {"a": "kelp", "b": "more kelp", "c": "kelp again"})
    corpus.documents.filter(docid="c").delete()
    for _ in ("after restoring an older database", "after losing the index"):
        with pytest.raises(IndexUnavailable, match="rebuild_index --corpus main"):
            kelp(corpus)
        update_index(corpus)
        assert kelp(corpus).total == 2
        shutil.rmtree(index_folder(corpus))


def test_every_real_ldc_document_imports_and_is_found_at_its_offsets(corpus, shared):
    folder = shared / "kbp" / "documents"
    import_corpus(corpus, [folder])
    raws = stored(corpus)
    assert raws == {f.stem: f.read_bytes().decode().rstrip() for f in folder.glob("*/*")}
    assert set(corpus.documents.values_list("genre", flat=True)) == {"newswire", "web", "forum"}
    assert not corpus.documents.filter(date=None).exists()
    hits = search_corpus(corpus, Search("the OR england", limit=50)).hits
    found = {shown_text(raws[hit.docid], *span).lower() for hit in hits for span in hit.spans}
    assert found == {"the", "england"}
    assert (132, 138) in next(hit.spans for hit in hits if hit.docid == "AFP_ENG_20090531.0092")
