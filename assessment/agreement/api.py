from typing import Annotated

from pydantic import Field

from annotator.campaigns.views import SLOT_FILLING, CampaignApi
from assessment.agreement import tables
from assessment.agreement.annotators import AnnotatorReport, annotator_report
from assessment.agreement.assessors import AssessorReport, assessor_report
from assessment.agreement.differences import Among, Difference, differences
from assessment.agreement.disagreements import Behind, keys_behind
from assessment.agreement.judged import Scope
from assessment.agreement.overlap import MOST_ASSESSORS, OverlapRow, overlap_row, set_overlap
from assessment.review.queue import CaseRow, case_rows, cases_csv
from core.downloads import Download, csv_download
from core.paging import Paged, paged
from core.web.inputs import Input


class NewOverlap(Input):
    percent: Annotated[float, Field(ge=0, le=100)]
    assessors: Annotated[int, Field(ge=2, le=MOST_ASSESSORS)] = 2
    allows_unsure: bool = False


class AgreementApi(CampaignApi):
    tasks = SLOT_FILLING


class OverlapApi(AgreementApi):
    def get(self) -> OverlapRow:
        """How much of the pool is judged by several people."""
        return overlap_row(self.campaign)

    def put(self, body: NewOverlap) -> OverlapRow:
        """Set the overlap. It covers items that are already judged, and those of later runs."""
        set_overlap(body.percent / 100, body.assessors, body.allows_unsure, actor=self.member)
        return overlap_row(self.campaign)


class AssessorsApi(AgreementApi):
    def get(self, params: Scope) -> AssessorReport:
        """Agreement between assessors."""
        return assessor_report(self.campaign, params)


class AssessorsCsvApi(AgreementApi):
    def get(self, params: Scope) -> Download:
        """Agreement between assessors, as CSV."""
        rows = tables.assessor_rows(assessor_report(self.campaign, params))
        return csv_download(f"{self.campaign.name}-assessors.csv", tables.HEADER, rows)


class DisagreementsApi(AgreementApi):
    def get(self, params: Behind) -> Paged[CaseRow]:
        """The items behind a figure of the assessors' agreement."""
        return case_rows(self.campaign, keys_behind(self.campaign, params), params.page)


class DisagreementsCsvApi(AgreementApi):
    def get(self, params: Behind) -> Download:
        """The same items as CSV, all pages."""
        return cases_csv(self.campaign, "disagreements", keys_behind(self.campaign, params))


class AnnotatorsApi(AgreementApi):
    def get(self) -> AnnotatorReport:
        """Agreement between annotators."""
        return annotator_report(self.campaign)


class AnnotatorsCsvApi(AgreementApi):
    def get(self) -> Download:
        """Agreement between annotators, as CSV."""
        rows = tables.annotator_rows(annotator_report(self.campaign))
        return csv_download(f"{self.campaign.name}-annotators.csv", tables.HEADER, rows)


class DifferencesApi(AgreementApi):
    def get(self, params: Among) -> Paged[Difference]:
        """The fills behind a figure of the annotators' agreement."""
        return paged(differences(self.campaign, params), params.page)


class DifferencesCsvApi(AgreementApi):
    def get(self, params: Among) -> Download:
        """The same fills as CSV, all pages."""
        header = ["entity", "slot", "filler", "document", "gave", "lacked"]
        rows = (
            [one.entity, one.slot, one.filler, one.docid, *map("; ".join, (one.gave, one.lacked))]
            for one in differences(self.campaign, params)
        )
        return csv_download(f"{self.campaign.name}-fills.csv", header, rows)
