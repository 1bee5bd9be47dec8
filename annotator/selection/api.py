from typing import Annotated, Literal

from pydantic import Field

from annotator.campaigns.jobs import start_campaign_job
from annotator.campaigns.models import Campaign
from annotator.campaigns.views import CampaignApi
from annotator.kbp.records import Span
from annotator.selection import actions, listings
from annotator.selection.tagging import DEFAULT_MIN_DOCUMENTS, tag_names_job
from core.jobs.status import JobRow
from core.paging import Paged
from core.web.inputs import Count, Input, Paging
from search.api import SearchParams
from search.corpus.documents import DocumentView, document_view, get_document
from search.corpus.finding import Results, search_corpus
from search.kb.spelling import MAX_NAME_LENGTH

EntityType = Literal["PER", "ORG", "GPE", ""]
Text = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
Positive = Annotated[int, Field(ge=1, lt=2**31)]


class Tagging(Input):
    """`model` names a tagger on a model hub, or its folder. With none, the default is used."""

    model: Annotated[str, Field(max_length=500)] = ""
    min_documents: Positive = DEFAULT_MIN_DOCUMENTS
    max_documents: Positive | None = None


class NameFilter(Paging):
    kind: listings.Kind | None = None
    mark: listings.Mark = ""
    type: EntityType = ""
    q: str = ""

    def rows(self, campaign: Campaign) -> Paged[listings.NameRow]:
        return listings.name_rows(campaign, self.kind, self.mark, self.type, self.q, self.page)


class OneName(Input):
    name: Text


class NewSample(OneName):
    size: Annotated[int, Field(ge=1, le=actions.MAX_SAMPLE)] = actions.MAX_SAMPLE


class Description(OneName):
    entity_type: EntityType
    node_id: str = ""


class Rejection(OneName):
    rejected: bool = True
    reason: Annotated[str, Field(max_length=100)] = ""


class PickChange(Input):
    kept: bool | None = None
    entity_type: EntityType | None = None


class OneDocument(Input):
    docid: Text


class Selection(OneDocument):
    start: Count
    end: Count
    entity_type: EntityType = ""
    node_id: str = ""


class NamesApi(CampaignApi):
    def get(self, params: NameFilter) -> Paged[listings.NameRow]:
        """The corpus's names, commonest first."""
        return params.rows(self.campaign)

    def post(self, body: Tagging) -> JobRow:
        """Start a job that tags the corpus's names."""
        return start_campaign_job("Tag names", tag_names_job, actor=self.member, **dict(body))


class NameSampleApi(CampaignApi):
    def get(self, params: OneName) -> listings.Sample:
        """A name's sampled mentions."""
        return listings.sample_of(self.campaign, params.name)

    def post(self, body: NewSample) -> listings.Sample:
        """Sample documents for a name, until `size` are kept."""
        actions.sample_name(body.name, body.size, actor=self.member)
        return listings.sample_of(self.campaign, body.name)

    def patch(self, body: Description) -> None:
        """Set the type and the KB entry of all of a name's sampled mentions."""
        actions.describe_name(body.name, body.entity_type, body.node_id, actor=self.member)


class NameRejectionApi(CampaignApi):
    def post(self, body: Rejection) -> None:
        """Reject a name, or restore it."""
        actions.reject_name(body.name, body.rejected, body.reason, actor=self.member)


class PickApi(CampaignApi):
    def patch(self, pick: int, body: PickChange) -> listings.PickRow:
        """Keep or reject a sampled mention, or set its type."""
        return listings.pick_row(actions.change_pick(pick, actor=self.member, **dict(body)))


class ChosenApi(CampaignApi):
    def get(self) -> listings.Balance:
        """The balance by type and genre."""
        return listings.balance_of(self.campaign)

    def post(self) -> list[str]:
        """Create a query from each mention that is kept. Returns their ids."""
        return [query.code for query in actions.create_queries(actor=self.member)]


class SelectionApi(CampaignApi):
    def post(self, body: Selection) -> dict[str, str]:
        """Create a query from a span of a document. Returns its `code` and `name`."""
        span = Span(body.docid, body.start, body.end)
        query = actions.query_from_selection(
            span, body.entity_type, body.node_id, actor=self.member
        )
        return {"code": query.code, "name": query.name}


class ChoosingSearchApi(CampaignApi):
    def get(self, params: SearchParams) -> Results:
        """Search the corpus, as a coordinator."""
        return search_corpus(self.campaign.corpus, params.search())


class ChoosingDocumentApi(CampaignApi):
    def get(self, params: OneDocument) -> DocumentView:
        """Read a document, as a coordinator."""
        return document_view(get_document(self.campaign.corpus_id, params.docid))
