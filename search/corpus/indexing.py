"""Keeping each corpus's index in step with its documents, which are the only source of truth."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.faults import Refused
from core.progress import Progress, silent
from search.corpus.models import Corpus, Document
from search.holdings import index_folder, index_lock

if TYPE_CHECKING:
    from search.engine.store import IndexStore

# Bounds both the text that waits for Tantivy's threads and the work that an interruption loses.
_CHARACTERS_PER_COMMIT = 100_000_000
_ROWS_PER_QUERY = 200


class IndexUnavailable(Refused):
    def __init__(self, corpus: Corpus) -> None:
        super().__init__(
            f"The search index of corpus {corpus.name} is missing or out of date. Unless an import "
            f"is under way, run: keywright rebuild_index --corpus {corpus.name}"
        )


def index_store(corpus: Corpus) -> "IndexStore":
    from search.engine.schema import LAYOUT
    from search.engine.store import IndexStore

    return IndexStore(index_folder(corpus), LAYOUT)


def unfinished_mark(corpus: Corpus) -> Path:
    """A file that exists from the time documents may be missing from the index until none are."""
    return index_folder(corpus) / "unfinished"


def update_index(corpus: Corpus, progress: Progress = silent) -> None:
    """Index what is not yet indexed. A missing or mismatched index is built again."""
    from search.engine.index import last_number

    with index_lock(corpus):
        store = index_store(corpus)
        searcher = store.searcher()
        last = last_number(searcher) if searcher else 0
        indexed = corpus.documents.filter(pk__lte=last).count()
        if searcher is None or searcher.num_docs != indexed:
            unfinished_mark(corpus).touch()
            # An empty index goes live first, so that an interrupted build can go on from a commit.
            with store.writing(replace=True):
                last = 0
        if corpus.documents.filter(pk__gt=last).exists():
            _index(corpus, last, progress, replace=False)
        unfinished_mark(corpus).unlink(missing_ok=True)


def rebuild_index(corpus: Corpus, progress: Progress = silent) -> int:
    """Build a new index while searches go on in the old one. Returns the number of documents."""
    with index_lock(corpus):
        count = _index(corpus, 0, progress, replace=True)
        unfinished_mark(corpus).unlink(missing_ok=True)
    return count


def _index(corpus: Corpus, after: int, progress: Progress, replace: bool) -> int:
    from search.engine.schema import entry

    total = corpus.documents.filter(pk__gt=after).count()
    done = waiting = 0
    with index_store(corpus).writing(replace) as writer:
        for rows in rows_after(corpus, after, "docid", "raw", "title", "genre", "date"):
            for row in rows:
                writer.add_document(entry(*row))
                waiting += len(row[2])
                if waiting > _CHARACTERS_PER_COMMIT:
                    writer.commit()
                    waiting = 0
            done += len(rows)
            progress(done, total, "Indexing documents")
    return done


def rows_after(corpus: Corpus, after: int, *columns: str) -> Iterator[list[tuple[Any, ...]]]:
    """Batches of each document's key and `columns`, in key order, with no cursor left open."""
    documents = Document.objects.filter(corpus=corpus).order_by("pk").values_list("pk", *columns)
    while rows := list(documents.filter(pk__gt=after)[:_ROWS_PER_QUERY]):
        yield rows
        after = rows[-1][0]
