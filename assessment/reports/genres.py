"""The kinds of text in which each slot's correct answers were found."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.db.models import Count

from annotator.campaigns.models import Campaign
from annotator.kbp.records import CORRECT
from assessment.methods.scoring.tally import ratio
from assessment.reports.slots import Fill
from core.database import in_batches
from search.corpus.models import Document
from search.corpus.records import genre_of

UNKNOWN = "unknown"


@dataclass(frozen=True)
class GenreShare:
    """`weighted` is the share that the genre would have if all had as many documents."""

    genre: str
    answers: int
    share: float | None
    weighted: float | None


@dataclass(frozen=True)
class GenreRow:
    """An answer is a distinct entity, slot, string and document."""

    slot: str
    answers: int
    genres: list[GenreShare]


@dataclass(frozen=True)
class GenreTable:
    """`documents` is the corpus's size in each genre. It is 0 if cited documents are missing."""

    documents: dict[str, int]
    is_weighted: bool
    rows: list[GenreRow]
    total: GenreRow


def genre_row(slot: str, counts: Counter[str], documents: Mapping[str, int]) -> GenreRow:
    known = all(documents.values())
    rates = {genre: counts[genre] / size if known else 0 for genre, size in documents.items()}
    shares = [
        GenreShare(
            genre,
            counts[genre],
            ratio(counts[genre], counts.total()),
            ratio(rates[genre], sum(rates.values())),
        )
        for genre in documents
    ]
    return GenreRow(slot, counts.total(), shares)


def genre_table(campaign: Campaign, fills: Iterable[Fill]) -> GenreTable:
    answers = {
        (fill.slot, fill.docid, fill.query, fill.filler.lower())
        for fill in fills
        if fill.verdict == CORRECT
    }
    corpus = Document.objects.filter(corpus=campaign.corpus_id)
    cited = {docid for _, docid, *_ in answers}
    stored: dict[str, str] = {}
    for batch in in_batches(cited):
        stored.update(corpus.filter(docid__in=batch).values_list("docid", "genre"))
    by_slot: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for slot, docid, *_ in answers:
        by_slot[slot][stored.get(docid, genre_of(docid)) or UNKNOWN] += 1
    total = sum(by_slot.values(), Counter[str]())

    documents = dict.fromkeys(sorted(total, key=lambda genre: (-total[genre], genre)), 0)
    # A corpus that lacks some of the cited documents is not the one that was searched.
    if len(stored) == len(cited):
        for genre, size in corpus.values_list("genre").annotate(Count("pk")):
            if (genre or UNKNOWN) in documents:
                documents[genre or UNKNOWN] = size
    return GenreTable(
        documents,
        bool(documents) and all(documents.values()),
        [genre_row(slot, by_slot[slot], documents) for slot in sorted(by_slot)],
        genre_row("All slots", total, documents),
    )
