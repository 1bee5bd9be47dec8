"""Holding an import's new documents on disk until all of its input has been checked.

A transaction would do the same, but on SQLite it would stop everyone else's work for minutes.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from core.faults import BadInput, Fault
from search.corpus.documents import raw_texts
from search.corpus.models import Corpus
from search.corpus.records import Record, flaw
from search.holdings import MAX_FAULTS

COLUMNS = ("docid", "raw", "genre", "date", "title")

_BATCH_DOCUMENTS = 900
_BATCH_CHARACTERS = 8_000_000

T = TypeVar("T", bound=tuple[Any, ...])
Placed = tuple[Record, str, int | None]


def batches(rows: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    """Lists that are small in both rows and characters."""
    batch: list[T] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += size_of(row)
        if len(batch) == _BATCH_DOCUMENTS or size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class Stage:
    def __init__(self, corpus: Corpus, database: sqlite3.Connection) -> None:
        self._corpus, self._database = corpus, database
        self._faults: list[Fault] = []
        self.new = self.known = 0

    def check(self, records: Iterable[Placed]) -> None:
        """Keep the new records, each given with its file and line, or raise what is wrong."""
        for batch in batches(records, lambda placed: len(placed[0].raw)):
            stored = raw_texts(self._corpus, [r.docid for r, _, _ in batch if not flaw(r)])
            for record, file, line in batch:
                if cause := flaw(record) or self._keep(record, stored, file, line):
                    self._faults.append(Fault(file, line, cause))
            if len(self._faults) >= MAX_FAULTS:
                break
        if self._faults:
            raise BadInput(self._faults[:MAX_FAULTS])

    def _keep(
        self, record: Record, stored: dict[str, str], file: str, line: int | None
    ) -> str | None:
        earlier, where = stored.get(record.docid), "is already in the corpus"
        if earlier is None:
            day = record.date and record.date.isoformat()
            place = ascii(f"{file}, line {line}")[1:-1]
            row = (record.docid, record.raw, record.genre, day, record.title, place)
            if self._execute("INSERT OR IGNORE INTO new VALUES (?, ?, ?, ?, ?, ?)", *row).rowcount:
                self.new += 1
                return None
            twin = self._execute("SELECT raw, place FROM new WHERE docid = ?", record.docid)
            earlier, place = twin.fetchone()
            where = f"is also in {place},"
        if earlier != record.raw:
            return f"{record.docid} {where} with different text, and offsets depend on the text"
        self.known += 1
        return None

    def rows(self) -> Iterator[list[tuple[Any, ...]]]:
        """Batches of the new documents' `COLUMNS`, in the order read."""
        rows = self._execute(f"SELECT {', '.join(COLUMNS)} FROM new ORDER BY rowid")
        return batches(rows, lambda row: len(row[1]))

    def _execute(self, statement: str, *values: object) -> sqlite3.Cursor:
        return self._database.execute(statement, values)


@contextmanager
def staging(corpus: Corpus, file: Path) -> Iterator[Stage]:
    """A file left by a killed import is replaced."""
    file.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(file)) as database:
            database.executescript(
                "PRAGMA page_size=32768; PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF;"
                "PRAGMA cache_size=-32000;"
                "CREATE TABLE new (docid TEXT UNIQUE, raw, genre, date, title, place)"
            )
            yield Stage(corpus, database)
    finally:
        file.unlink(missing_ok=True)
