"""What the readers accept, either database stores."""

import io
import random
import tarfile

import orjson
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from assessment.pool.key import key_rows
from search.kb.importing import import_kb, named_kb
from tests.campaigns import ApiClient, run_jobs


def noise(length):
    """Four bytes a character, and too random for an index to compress."""
    return "".join(map(chr, random.Random(length).choices(range(0x20000, 0x2A000), k=length)))


def upload(member, path, content, field="files", name="file"):
    sent = SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())
    response = ApiClient(member).post(path, {field: sent})
    assert response.status_code == 200, response.content
    return run_jobs()


def test_runs_and_keys_at_their_limits(coordinator, campaign):
    spans = ",".join([f"{noise(200)}:999999998-999999999"] * 50)
    cells = f"{spans}\t{noise(20_000)}\t{spans}"
    job = upload(coordinator, "runs/", f"SF_1\tper:title\tr\t{cells}\t1e308", name=noise(40))
    assert job.state == "done", job.message
    row = f"{'9' * 30}\tSF_1:per:title\t{cells}\tC\tC\t999999999"
    job = upload(coordinator, "key/", row, field="file")
    assert job.state == "done", job.message
    assert [(row.answer.filler, row.class_number) for row in key_rows(campaign)] == [
        (noise(20_000), 999_999_999)
    ]


def test_queries_at_their_limits(coordinator, campaign):
    texts = "".join(f"<{tag}>{noise(200)}</{tag}>" for tag in ("name", "docid", "nodeid", "ignore"))
    rest = "<enttype>PER</enttype><beg>999999999</beg><end>999999999</end>"
    job = upload(coordinator, "queries/", f'<query id="{noise(100)}">{texts}{rest}</query>')
    assert job.state == "done", job.message
    assert campaign.queries.get(code=noise(100)).name == noise(200)


def test_documents_at_their_limits(coordinator, campaign):
    fields = {"id": noise(200), "text": noise(70_000), "genre": noise(50), "date": "0001-01-01"}
    job = upload(coordinator, "corpus/", orjson.dumps(fields))
    assert job.state == "done", job.message
    assert campaign.corpus.documents.get(docid=noise(200)).raw == noise(70_000)


def test_entries_at_their_limits(db, tmp_path):
    fields = {"id": noise(200), "name": noise(1000), "aliases": [noise(70_000)], "text": 10**18}
    (tmp_path / "kb").write_bytes(orjson.dumps(fields | {"facts": {noise(9000): "\x01"}}))
    import_kb(named_kb("main"), [tmp_path / "kb"])
    assert named_kb("main").entities.get(node_id=noise(200)).name == noise(1000)


@pytest.mark.parametrize("name", ["caf\udce9.txt", "caf\udce9.sgml"])
def test_a_name_in_an_archive_that_is_not_utf8_is_reported(coordinator, name):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        member = tarfile.TarInfo(name)
        member.size = 4
        archive.addfile(member, io.BytesIO(b"Ilse"))
    job = upload(coordinator, "corpus/", content.getvalue())
    assert job.faults[0][0] == f"file/{name.encode(errors='replace').decode()}"
