from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from annotator.campaigns.views import ASSESSORS, SLOT_FILLING, CampaignApi
from assessment.judging import desk, listings, outdated, queue
from assessment.judging.actions import Opinion
from core.paging import Paged
from core.web.inputs import Count, IdempotencyKey, Input, Name, Paging
from search.api import SearchParams
from search.corpus.documents import DocumentView, document_view, get_document
from search.corpus.finding import Results, search_corpus

Digest = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
Words = Annotated[str, Field(max_length=200)]


class Wanted(Input):
    """You get `take` responses beyond those that you say you `have`."""

    take: Annotated[int, Field(ge=0, le=queue.STRETCH)] = 1
    have: Annotated[list[Digest], Field(max_length=200)] = []


class NewJudgment(Wanted):
    """An empty verdict is an undo. It and a revision name the version that it `replaces`.

    The justification's verdict is by default W for a Wrong filler and otherwise C. An accepted
    response joins the class of `same_as`, one of your own; with `apart`, none of your own; and with
    neither, the class that has the same words, or else a new one.
    """

    key: IdempotencyKey
    item: Digest
    verdict: Literal["C", "X", "R", "W", "U", ""]
    justification: Literal["", "C", "W", "S", "L"] = ""
    comment: Annotated[str, Field(max_length=2000)] = ""
    flagged: bool = False
    same_as: Digest | None = None
    apart: bool = False
    seconds: Annotated[float, Field(ge=0, le=86_400)] | None = None
    guideline_version: Count | None = None
    replaces: Annotated[str, Field(max_length=64)] | None = None


class NewSkip(Input):
    item: Digest
    key: IdempotencyKey | None = None


class Finding(Paging):
    """`text` is words, or parts of words, of the filler, the entity's name or the slot."""

    text: Words = ""


class HistoryFinding(Finding):
    verdict: Literal["", "C", "X", "R", "W", "U"] = ""
    flagged: bool = False


class DocumentId(Input):
    docid: Annotated[str, Field(min_length=1, max_length=1000)]


class OutdatedSlotName(Input):
    slot: Name


@dataclass(frozen=True)
class Skipped:
    count: int


class PoolApi(CampaignApi):
    tasks = SLOT_FILLING


class AssessorApi(PoolApi):
    roles = ASSESSORS


class QueueApi(AssessorApi):
    def post(self, body: Wanted) -> desk.Served:
        """Lease responses to judge. They stay yours for 20 minutes after your last request."""
        return desk.serve(body.take, body.have, actor=self.member)


class JudgmentsApi(AssessorApi):
    def get(self, params: HistoryFinding) -> Paged[listings.OwnJudgment]:
        """Your judgments, newest first."""
        return listings.history_rows(self.member, **params.model_dump())

    def post(self, body: NewJudgment) -> desk.Saved:
        """Save a judgment and get the next response."""
        opinion = Opinion(**{name: getattr(body, name) for name in Opinion.__annotations__})
        return desk.save_and_serve(
            body.item, opinion, body.key, body.replaces, body.take, body.have, actor=self.member
        )


class JudgmentApi(AssessorApi):
    def get(self, item: str) -> listings.Revision:
        """A response that you have judged, with your judgment."""
        return listings.revision_of(item, self.member)


class SkipsApi(AssessorApi):
    def get(self) -> Skipped:
        """How many responses you have skipped."""
        return Skipped(queue.skips_of(self.member).count())

    def post(self, body: NewSkip) -> None:
        """Leave a response to someone else."""
        queue.skip_item(body.item, actor=self.member)

    def delete(self) -> None:
        """Let the queue serve you the responses that you skipped."""
        queue.restore_skipped(actor=self.member)


class DeskDocumentApi(AssessorApi):
    def get(self, params: DocumentId) -> DocumentView:
        """A whole document, for an assessor."""
        return document_view(get_document(self.campaign.corpus_id, params.docid))


class DeskSearchApi(AssessorApi):
    def get(self, params: SearchParams) -> Results:
        """Search the corpus, as an assessor."""
        return search_corpus(self.campaign.corpus, params.search())


class ItemsApi(PoolApi):
    def get(self, params: Finding) -> Paged[listings.ItemRow]:
        """The pool's responses, with their standing verdicts."""
        return listings.item_rows(self.campaign, params.page, params.text)


class OutdatedApi(PoolApi):
    def get(self) -> list[outdated.OutdatedSlot]:
        """The slots that have judgments made under an older guideline."""
        return outdated.outdated_slots(self.campaign)

    def post(self, body: OutdatedSlotName) -> outdated.SentBack:
        """Send a slot's older judgments back to the queue."""
        return outdated.send_back(body.slot, actor=self.member)
