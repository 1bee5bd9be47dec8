"""Fetching corpora and documents by name."""

import datetime
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from core.faults import Missing, Refused
from search.corpus.models import Corpus, Document
from search.holdings import check_holding_name
from search.text import Reading, reading_view


def raw_texts(corpus: Corpus | int, docids: Iterable[str]) -> dict[str, str]:
    """Raw text by document id, in one query. Ids that the corpus lacks are left out."""
    documents = Document.objects.filter(corpus=corpus, docid__in=set(docids))
    return dict(documents.values_list("docid", "raw"))


def get_document(corpus: Corpus | int, docid: str) -> Document:
    try:
        return Document.objects.get(corpus=corpus, docid=docid)
    except Document.DoesNotExist:
        raise Missing(f"The corpus has no document {docid}.") from None


def get_corpus(name: str) -> Corpus:
    try:
        return Corpus.objects.get(name=name)
    except Corpus.DoesNotExist:
        names = ", ".join(Corpus.objects.order_by("name").values_list("name", flat=True))
        advice = f"Choose one of: {names}." if names else "Run import_corpus first."
        raise Missing(f"There is no corpus named {name}. {advice}") from None


@contextmanager
def new_or_existing_corpus(name: str) -> Iterator[Corpus]:
    """A corpus made here is removed again if its first import is refused."""
    check_holding_name(name, "corpus")
    corpus, created = Corpus.objects.get_or_create(name=name)
    try:
        yield corpus
    except Refused:
        if created:
            Corpus.objects.filter(pk=corpus.pk, documents=None).delete()
        raise


@dataclass(slots=True)
class DocumentView:
    docid: str
    genre: str
    date: datetime.date | None
    reading: Reading


def document_view(document: Document) -> DocumentView:
    reading = reading_view(document.raw, document.title)
    return DocumentView(document.docid, document.genre, document.date, reading)
