from typing import Annotated, Literal

from pydantic import Field

from annotator.campaigns.models import Campaign
from annotator.campaigns.views import SLOT_FILLING, CampaignApi
from assessment.review import queue, samples
from assessment.review.decisions import decide
from assessment.review.docket import docket_of
from assessment.review.tags import TagRow, tag_case, tag_rows
from core.downloads import Download
from core.faults import Refused
from core.paging import Paged
from core.people.actions import find_user
from core.web.inputs import Count, Id, IdempotencyKey, Input, Paging


class Cases(Paging):
    """The cases that wait, or those decided or tagged, or where a sample's review differed."""

    show: Literal["waiting", "decided"] = "waiting"
    cause: str = ""
    sample: Id | None = None

    def keys_in(self, campaign: Campaign, waiting: dict[str, str]) -> list[str]:
        if self.sample is not None:
            return samples.differing_keys(campaign, self.sample)
        if self.show == "decided":
            return queue.decided_keys(campaign)
        return [key for key, cause in waiting.items() if self.cause in ("", cause)]


class Extent(Input):
    whole: bool = False


class NewDecision(Input):
    """`answers` are by the names of the case's questions; `replaces` is how many it has had."""

    answers: Annotated[dict[str, str], Field(max_length=10)]
    reason: str
    category: str | None = None
    replaces: Count = 0
    key: IdempotencyKey


class NewTag(Input):
    category: str


class NewSample(Input):
    percent: Annotated[float, Field(gt=0, le=100)] = samples.DEFAULT_SHARE * 100
    assessor: str = ""
    slot: str = ""
    verdict: str = ""
    doubted: bool = False


class CasesApi(CampaignApi):
    def get(self, params: Cases) -> Paged[queue.CaseRow]:
        """The review queue."""
        waiting = docket_of(self.campaign).waiting()
        keys = params.keys_in(self.campaign, waiting)
        return queue.case_rows(self.campaign, keys, params.page, waiting)


class CasesCsvApi(CampaignApi):
    def get(self, params: Cases) -> Download:
        """The same cases as CSV, all pages."""
        keys = params.keys_in(self.campaign, docket_of(self.campaign).waiting())
        return queue.cases_csv(self.campaign, "review", keys)


class CaseApi(CampaignApi):
    def get(self, case: str, params: Extent) -> queue.CaseFile:
        """A case's opinions, evidence, questions and decisions."""
        return queue.case_file(case, self.member, params.whole)

    def post(self, case: str, body: NewDecision) -> queue.DecisionRow:
        """Decide a case in which you have no answer of your own."""
        return queue.decision_row(decide(case, **body.model_dump(), actor=self.member))


class TagApi(CampaignApi):
    def put(self, case: str, body: NewTag) -> None:
        """Tag a case with an error category. An empty one takes the tag off."""
        tag_case(case, body.category, actor=self.member)


class TagsApi(CampaignApi):
    def get(self) -> list[TagRow]:
        """Every case that has an error category."""
        return tag_rows(self.campaign)


class SamplesApi(CampaignApi):
    tasks = SLOT_FILLING

    def get(self) -> list[samples.SampleRow]:
        """The quality-control samples, the latest first."""
        return samples.sample_rows(self.campaign)

    def post(self, body: NewSample) -> samples.SampleRow:
        """Draw a sample, at random among the judgments that fit every target given."""
        assessor = find_user(body.assessor) if body.assessor else None
        if body.assessor and not assessor:
            raise Refused("No judgment fits this sample.")
        sample = samples.draw_sample(
            body.percent / 100,
            assessor=assessor,
            **body.model_dump(include={"slot", "verdict", "doubted"}),
            actor=self.member,
        )
        return next(row for row in samples.sample_rows(self.campaign) if row.id == sample.pk)


class SampleApi(CampaignApi):
    tasks = SLOT_FILLING

    def delete(self, sample: int) -> None:
        """Take back the part of a sample that nobody has reviewed."""
        samples.stop_sample(sample, actor=self.member)
