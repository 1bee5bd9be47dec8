"""Searching and reading in a running kit, which keeps a trail of both."""

from dataclasses import dataclass

from annotator.fills.names import mentions_in
from annotator.kits.models import Kit
from annotator.reading.models import PastSearch, Visit
from search.corpus.documents import DocumentView, document_view, get_document
from search.corpus.finding import Results, Search, search_corpus

FILTERS = ("genre", "since", "until", "docid")


@dataclass(slots=True)
class KitDocument(DocumentView):
    """`mentions` are the entity's names and aliases, if the campaign offers help."""

    mentions: list[tuple[int, int]]


@dataclass(frozen=True)
class SearchRow:
    query: str
    exact: bool
    filters: dict[str, str]
    total: int
    from_help: bool
    at_seconds: float


def read_docids(kit: Kit) -> set[str]:
    return set(kit.visits.values_list("docid", flat=True))


def cited_docids(kit: Kit) -> set[str]:
    cited = set()
    for docid, justification in kit.fills.filter(removed=False).values_list(
        "docid", "justification"
    ):
        cited |= {docid, *(span[0] for span in justification)}
    return cited


def search_in_kit(kit: Kit, search: Search, from_help: bool = False) -> Results:
    results = search_corpus(kit.campaign.corpus, search)
    if not search.offset:
        PastSearch.objects.create(
            kit=kit,
            query=search.query,
            exact=search.exact,
            filters={name: str(value) for name in FILTERS if (value := getattr(search, name))},
            total=results.total,
            from_help=from_help and kit.campaign.offers_help,
            at_seconds=kit.used_seconds,
        )
    return results.mark(read_docids(kit), cited_docids(kit))


def open_document(kit: Kit, docid: str) -> KitDocument:
    document = get_document(kit.campaign.corpus_id, docid)
    Visit.objects.get_or_create(kit=kit, docid=docid, defaults={"at_seconds": kit.used_seconds})
    view = document_view(document)
    mentions = mentions_in(document.raw, kit) if kit.campaign.offers_help else []
    return KitDocument(view.docid, view.genre, view.date, view.reading, mentions)


def search_row(past: PastSearch) -> SearchRow:
    seconds = round(past.at_seconds, 1)
    return SearchRow(past.query, past.exact, past.filters, past.total, past.from_help, seconds)
