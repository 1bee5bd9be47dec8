"""Whatever the bytes, a reader gives a result or a refusal."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.kbp.keys import read_key
from annotator.kbp.links import read_gold, read_link_run
from annotator.kbp.queries import read_queries
from annotator.kbp.rules import rules_for
from annotator.kbp.runs import read_run
from annotator.people.table import read_people, table_text
from core.faults import BadInput
from search.corpus.formats import read_documents
from search.kb.formats import reader_for
from search.sources import Walk
from tests.formats.samples import QUERIES, line_2013


def run(path):
    return read_run(path, rules_for(2013), QUERIES)


def corpus(path):
    return list(read_documents([path]))


def kb(path):
    return [entry for one in Walk([path]) if (read := reader_for(one)) for _, entry in read(one)]


def people(path):
    return read_people(table_text(path.read_bytes(), path.name), path.name)


def zipped():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(zipfile.ZipInfo("é.txt"), "Ilse flew.")
    return content.getvalue()


LINE = line_2013().encode()
QUERY = b'<q><query id="Q1"><name>Ilse</name><enttype>PER</enttype></query></q>'
ENTRY = b'<knowledge_base><entity id="E1" name="Ilse"/></knowledge_base>'
SAMPLES = [
    *((run, pack(LINE)) for pack in (bytes, bz2.compress, lzma.compress)),
    (run, gzip.compress(LINE, mtime=0)),
    (run, b"Title\n" + LINE.replace(b"\t", b",")),
    (lambda path: read_key(path, rules_for(2014)), b"1;Q1:per:age;D:0-9;44;D:3-4;C;C;1"),
    (read_gold, b"Q1\tE1\tPER\tNW\tNO"),
    (lambda path: read_link_run(path, {"Q1"}), b"Q1,E1,0.5\nQ1,NIL,0.2"),
    (read_queries, QUERY),
    (corpus, zipped()),
    (corpus, b'<DOC id="D1"><P>Ilse</P></DOC>'),
    (corpus, b'{"id": "D1", "text": "Ilse", "date": "25 May 2009"}'),
    (kb, ENTRY),
    (kb, b'{"id": "E1", "name": "Ilse", "facts": {"age": [44]}}'),
    (people, b"name,email,role\nIlse,Ilse <i@example.org>,assessor"),
]
pieces = st.binary(max_size=3) | st.sampled_from([*map(str.encode, '",\t\r\n<&['), b"\\ud800"])


@pytest.mark.parametrize(("read", "sample"), SAMPLES, ids=range(len(SAMPLES)))
@given(st.lists(st.tuples(st.integers(0, 200), pieces), min_size=1, max_size=3))
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, read, sample, edits):
    path, content = tmp_path_factory.getbasetemp() / "damaged", bytearray(sample)
    path.write_bytes(content)
    assert read(path)
    for place, piece in edits:
        content[place % len(sample) : place % len(sample) + 1] = piece
    path.write_bytes(content)
    with suppress(BadInput):
        read(path)


def with_entities(xml, declared):
    return b"<!DOCTYPE q [" + declared + b"]>" + xml.replace(b"Ilse", b"&e9;")


LAUGHS = b'<!ENTITY e0 "ha">' + b"".join(
    b'<!ENTITY e%d "%s">' % (depth + 1, b"&e%d;" % depth * 10) for depth in range(9)
)
EXTERNAL = b'<!ENTITY e9 SYSTEM "name.txt">'
BAD_ZSTD = b"(\xb5/\xfd\x00XY\x00\xff\xff\xff\xff\x00hello there"
REFUSED = [
    (run, BAD_ZSTD, "cannot be read"),
    (run, lzma.compress(LINE)[:8] + bytes(40), "cannot be read"),
    (run, b"\n" + b"a\t" * 100_001, "line 2: is longer than the limit"),
    (corpus, tarfile.TarInfo("1" * 20_000).tobuf(), "tar header is over the limit"),
    (corpus, BAD_ZSTD, "cannot be read"),
    (corpus, zipped().replace("é".encode(), b"\xc3("), "cannot be read"),
    (corpus, b'{"id": ' + b"[" * 100_000, "is not one JSON object"),
    (corpus, b'{"id": "D1", "text": "\\ud800"}', "is not one JSON object"),
    (read_queries, with_entities(QUERY, LAUGHS), "is not XML"),
    (read_queries, with_entities(QUERY, EXTERNAL), "is not XML"),
    (read_queries, gzip.compress(b"<a/>" * 4_200_000, 1), "limit of 16 MB"),
    (kb, with_entities(ENTRY, LAUGHS), "not well-formed"),
    (kb, with_entities(ENTRY, EXTERNAL), "not well-formed"),
    (kb, ENTRY[:-5], "not well-formed"),
    (kb, b"<knowledge_base>" + b"<a>%s</a>" % (b"x" * 999) * 5100, "over the limit"),
    (people, b"name,email,role\nIlse," + b"(" * 5000 + b">,assessor", "longer than 254"),
]


@pytest.mark.parametrize(("read", "content", "message"), REFUSED, ids=range(len(REFUSED)))
def test_a_refusal_names_its_cause(tmp_path, monkeypatch, read, content, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "name.txt").write_text("Ilse")
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(BadInput, match=message):
        read(tmp_path / "file")


def test_a_lone_entry_may_follow_a_comment(tmp_path):
    (tmp_path / "file").write_text('<!-- one --><entity id="E1" name="Ilse"/>')
    assert [entry.name for entry in kb(tmp_path / "file")] == ["Ilse"]


@pytest.mark.parametrize("end", ["\r", "\r\n"])
def test_json_lines_may_have_any_line_end(tmp_path, end):
    lines = '{"id": "D1", "text": "a\\rb"}', '{"id": "D2", "text": "c"}'
    (tmp_path / "file").write_bytes(end.join(lines).encode())
    assert [record[:2] for record in corpus(tmp_path / "file")] == [("D1", "a\rb"), ("D2", "c")]
