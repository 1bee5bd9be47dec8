from annotator.campaigns.views import SLOT_FILLING, CampaignPage, Menu
from assessment.agreement import charts
from assessment.agreement.annotators import annotator_report
from assessment.agreement.assessors import assessor_report
from assessment.agreement.differences import Among, differences
from assessment.agreement.disagreements import Behind, keys_behind
from assessment.agreement.finds import BASES, Basis
from assessment.agreement.judged import Scope, blind_judgments
from assessment.agreement.overlap import MOST_ASSESSORS, overlap_row
from assessment.pool.models import VERDICT_NAMES
from assessment.review.queue import case_rows
from core.paging import paged
from core.web.inputs import Input
from core.web.pages import Context

PATTERNS_SHOWN = 30


class Counted(Input):
    by: Basis | None = None


class AgreementPage(CampaignPage):
    tasks = SLOT_FILLING


class AssessorsPage(AgreementPage):
    template = "agreement/assessors.html"
    menu = Menu("Assessment", 30, "Agreement")

    def context(self, params: Scope) -> Context:
        judgments = blind_judgments(self.campaign, params.targeted)
        report = assessor_report(self.campaign, params, judgments)
        matrix = [
            (said, VERDICT_NAMES[said], cells.items())
            for said, cells in report.confusion.cells.items()
        ]
        return {
            "tab": "assessors",
            "report": report,
            "matrix": matrix,
            "patterns": list(report.patterns.items())[:PATTERNS_SHOWN],
            "people": sorted(judgments.people.values(), key=str),
            "slots": sorted({one.slot for one in judgments.shared.values()}),
            "weeks": sorted({one.week for one in judgments.shared.values()}),
            "error_chart": charts.error_chart(report),
            "slot_chart": charts.slot_chart(report),
            "week_chart": charts.week_chart(report),
        }


class DisagreementsPage(AgreementPage):
    template = "agreement/disagreements.html"

    def context(self, params: Behind) -> Context:
        keys = keys_behind(self.campaign, params)
        return {
            "tab": "assessors",
            "cases": case_rows(self.campaign, keys, params.page),
            "cell": [
                VERDICT_NAMES[verdict] for verdict in (params.said, params.replied) if verdict
            ],
        }


class AnnotatorsPage(AgreementPage):
    template = "agreement/annotators.html"

    def context(self, params: Counted) -> Context:
        report = annotator_report(self.campaign)
        basis = params.by or ("string" if report.left_out.unjudged else "class")
        return {
            "tab": "annotators",
            "report": report,
            "bases": BASES,
            "basis": basis,
            "curves": report.curves[basis],
            "saturation_chart": charts.saturation_chart(report.curves[basis]),
            "time_chart": charts.time_chart(report.time),
        }


class DifferencesPage(AgreementPage):
    template = "agreement/differences.html"

    def context(self, params: Among) -> Context:
        fills = differences(self.campaign, params)
        return {"tab": "annotators", "fills": paged(fills, params.page)}


class OverlapPage(AgreementPage):
    template = "agreement/overlap.html"

    def context(self) -> Context:
        overlap = overlap_row(self.campaign)
        return {
            "tab": "overlap",
            "overlap": overlap,
            "percent": f"{overlap.share * 100:g}",
            "most": MOST_ASSESSORS,
        }
