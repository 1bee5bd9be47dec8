"""What the set-up pages and their API show."""

from dataclasses import dataclass

from annotator.campaigns.models import Campaign, Query
from core.paging import Paged, paged
from search.corpus.documents import raw_texts
from search.corpus.models import Document


@dataclass(frozen=True)
class CampaignRow:
    name: str
    task: str
    year: int
    corpus: str
    kb: str
    kit_minutes: int
    offers_help: bool
    hides_wiki_text: bool
    annotators_assess_own: bool


def campaign_row(campaign: Campaign) -> CampaignRow:
    return CampaignRow(
        name=campaign.name,
        task=campaign.task,
        year=campaign.year,
        corpus=campaign.corpus.name,
        kb=campaign.kb.name,
        kit_minutes=campaign.kit_seconds // 60,
        offers_help=campaign.offers_help,
        hides_wiki_text=campaign.hides_wiki_text,
        annotators_assess_own=campaign.annotators_assess_own,
    )


@dataclass(frozen=True)
class QueryRow:
    code: str
    name: str
    entity_type: str
    docid: str
    document_missing: bool
    node_id: str
    ignore: list[str]


def query_rows(campaign: Campaign, page: int) -> Paged[QueryRow]:
    queries: Paged[Query] = paged(campaign.queries.all(), page, lambda query: query)
    present = raw_texts(campaign.corpus_id, [query.docid for query in queries.rows])
    rows = [
        QueryRow(
            query.code,
            query.name,
            query.entity_type,
            query.docid,
            query.docid not in present,
            query.node_id,
            query.ignore,
        )
        for query in queries.rows
    ]
    return Paged(rows, queries.total, queries.page, queries.pages)


@dataclass(frozen=True)
class CorpusRow:
    name: str
    documents: int


def corpus_row(campaign: Campaign) -> CorpusRow:
    documents = Document.objects.filter(corpus=campaign.corpus_id).count()
    return CorpusRow(campaign.corpus.name, documents)
