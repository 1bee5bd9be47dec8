"""Fetching documents by id."""

from collections.abc import Iterable

from core.faults import Missing
from search.corpus.models import Corpus, Document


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
