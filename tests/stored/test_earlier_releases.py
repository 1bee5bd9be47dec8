"""Each folder here is the demo as one data format stored it. Never edit or regenerate one.

It holds the database, a backup of it, and what that release gave from them.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.installation import Installation

FORMATS = sorted(Path(__file__).parent.glob("format-*"))


def row_counts(home):
    with closing(sqlite3.connect(home / "keywright.sqlite3")) as database:
        tables = ("annotator_fill", "assessment_judgment", "search_document", "core_event")
        return {
            table: database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
            for table in tables
        }


def results(keywright):
    found = json.loads(keywright.run("search", "born", "--corpus", "demo", "--json"))
    return {
        "key": keywright.run("export_key", "demo").splitlines(),
        "gold": keywright.run("export_key", "demo-linking").splitlines(),
        "agreement": json.loads(keywright.run("agreement", "demo", "--json"))["raw"],
        "found": found["total"],
        "rows": row_counts(keywright.home),
    }


@pytest.mark.parametrize("kept_as", ["database", "backup"])
@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_what_a_release_stored_opens_whole(folder, kept_as, tmp_path):
    keywright = Installation(tmp_path)
    if kept_as == "database":
        database = gzip.decompress((folder / "keywright.sqlite3.gz").read_bytes())
        (tmp_path / "keywright.sqlite3").write_bytes(database)
        keywright.run("rebuild_index")
    else:
        keywright.run("restore", folder / "backup.zip")
    assert results(keywright) == json.loads((folder / "results.json").read_text())


def test_the_migrations_match_the_models(tmp_path):
    assert FORMATS
    assert "No changes" in Installation(tmp_path).run("makemigrations", "--check", "--dry-run")
