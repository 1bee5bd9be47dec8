"""Adding documents to a corpus: check them all, store them in short transactions, index them.

Bad input stops the first step, so it changes nothing. The other two can be interrupted anywhere;
the same import then skips what is stored and indexes what is not yet indexed.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from django.db import transaction

from core.database import insert_rows
from core.faults import BadInput, Fault
from core.progress import Progress, silent
from search.corpus.formats import reader_for
from search.corpus.indexing import corpus_lock, index_folder, unfinished_mark, update_index
from search.corpus.models import Corpus, Document
from search.corpus.records import described
from search.corpus.staging import COLUMNS, MAX_FAULTS, Placed, staging
from search.sources import Walk

_NO_DOCUMENTS = "holds no documents as LDC SGML, JSON Lines or plain text (.txt)"


@dataclass
class Imported:
    added: int = 0
    known: int = 0
    skipped_files: int = 0
    warnings: list[Fault] = field(default_factory=list)

    def __str__(self) -> str:
        notes = [f"Added {self.added:,} document{'s' * (self.added != 1)}."]
        if self.known:
            notes.append(f"Already in the corpus: {self.known:,}.")
        if self.skipped_files:
            notes.append(f"Files skipped: {self.skipped_files:,}.")
        return " ".join(notes)


def import_corpus(corpus: Corpus, paths: Iterable[Path], progress: Progress = silent) -> Imported:
    """Import files, folders and archives."""
    result = Imported()
    _add(corpus, _read(list(paths), result, progress), result, progress)
    return result


def add_documents(corpus: Corpus, texts: Mapping[str, str]) -> Imported:
    """Import raw texts by id, with genre and date taken from their ids and markup."""
    result = Imported()
    records = ((described(docid, raw), docid, None) for docid, raw in texts.items())
    _add(corpus, records, result, silent)
    return result


def _read(paths: list[Path], result: Imported, progress: Progress) -> Iterator[Placed]:
    walk, count = Walk(paths), 0
    for source in walk:
        reader = reader_for(source)
        if reader is None:
            if source.named:
                raise source.fault(None, _NO_DOCUMENTS)
            result.skipped_files += 1
            if len(result.warnings) < MAX_FAULTS:
                result.warnings.append(Fault(source.name, None, f"skipped: it {_NO_DOCUMENTS}"))
            continue
        for line, record in reader(source):
            if count % 200 == 0:
                progress(walk.done, walk.total, "Checking files")
            count += 1
            yield record, source.name, line
    if not count:
        raise BadInput(Fault(str(path), None, _NO_DOCUMENTS) for path in paths)


def _add(corpus: Corpus, records: Iterable[Placed], result: Imported, progress: Progress) -> None:
    with corpus_lock(corpus):
        with staging(corpus, index_folder(corpus) / "staged.sqlite3") as stage:
            stage.check(records)
            result.known = stage.known
            for rows in stage.rows():
                unfinished_mark(corpus).touch()
                with transaction.atomic():
                    insert_rows(Document, ("corpus_id", *COLUMNS), [(corpus.pk, *r) for r in rows])
                result.added += len(rows)
                progress(result.added, stage.new, "Storing documents")
        update_index(corpus, progress)
