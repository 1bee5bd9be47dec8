"""Adding documents to a corpus: check them all, store them in short transactions, index them.

Bad input stops the first step, so it changes nothing. The other two can be interrupted anywhere;
the same import then skips what is stored and indexes what is not yet indexed.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from django.db import transaction

from core.database import insert_rows
from core.progress import Progress, silent
from core.wording import counted
from search.corpus.formats import reader_for
from search.corpus.indexing import unfinished_mark, update_index
from search.corpus.models import Corpus, Document
from search.corpus.records import described
from search.corpus.staging import COLUMNS, Placed, staging
from search.holdings import Import, index_folder, index_lock, storing

_NO_DOCUMENTS = "holds no documents as LDC SGML, JSON Lines or plain text (.txt)"


@dataclass
class Imported(Import):
    known: int = 0

    def __str__(self) -> str:
        notes = [f"Added {counted(self.added, 'document')}."]
        if self.known:
            notes.append(f"Already in the corpus: {self.known:,}.")
        if self.skipped_files:
            notes.append(f"Files skipped: {self.skipped_files:,}.")
        return " ".join(notes)


def import_corpus(corpus: Corpus, paths: Iterable[Path], progress: Progress = silent) -> Imported:
    """Import files, folders and archives."""
    result = Imported()
    _add(corpus, result.read(list(paths), reader_for, _NO_DOCUMENTS, progress), result, progress)
    return result


def add_documents(corpus: Corpus, texts: Mapping[str, str]) -> Imported:
    """Import raw texts by id, with genre and date taken from their ids and markup."""
    result = Imported()
    records = ((described(docid, raw), docid, None) for docid, raw in texts.items())
    _add(corpus, records, result, silent)
    return result


def _add(corpus: Corpus, records: Iterable[Placed], result: Imported, progress: Progress) -> None:
    with index_lock(corpus), storing(lambda: counted(result.added, "document")):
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
