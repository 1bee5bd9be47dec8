from argparse import ArgumentParser
from typing import Any

from annotator.campaigns.access import campaign_named
from annotator.campaigns.models import Task
from assessment.agreement.assessors import AssessorReport, assessor_report
from assessment.methods.agreement.estimate import Estimate
from core.commands import DatabaseCommand
from core.faults import Refused

LEFT_OUT = {
    "single": "items with one judgment",
    "not_assessed": "rows marked not assessed",
    "adjudications": "adjudications",
    "targeted_reviews": "reviews drawn by verdict or doubt",
    "repeated": "second judgments by the same person",
}


class Command(DatabaseCommand):
    help = "Print how far a campaign's assessors agree on the fillers that several of them judged."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, name: str, json: bool, **options: Any) -> None:
        campaign = campaign_named(name)
        if campaign.task != Task.SLOT_FILLING:
            raise Refused(f"{name} has links, not fillers. Its Agreement page has the figures.")
        report = assessor_report(campaign)
        if not json:
            self.write_report(report)
            return
        overall = report.overall
        figures = {"items": overall.items, "raw": overall.raw.value, "alpha": overall.alpha.value}
        self.write_json(figures | vars(report))

    def write_report(self, report: AssessorReport) -> None:
        overall = report.overall
        figures = {
            "Raw agreement": overall.raw,
            "Krippendorff's alpha": overall.alpha,
            "Fleiss' kappa": overall.fleiss,
            "Cohen's kappa": report.cohen,
            "B-cubed of classes": report.classes,
        }
        if len(report.pairs) > 1:
            figures |= {f"Cohen's kappa, {pair.names}": pair.cohen for pair in report.pairs}
        figures |= {f"Error rate, {row.name}": row.error_rate for row in report.assessors}
        width = max(map(len, figures))
        self.stdout.write(f"Items judged by two or more: {overall.items:,}")
        for label, figure in figures.items():
            self.stdout.write(f"{label:{width}}  {worded(figure)}")
        for name, count in vars(report.left_out).items():
            if count:
                self.stdout.write(f"Left out, {LEFT_OUT[name]}: {count:,}")


def worded(figure: Estimate) -> str:
    if figure.value is None:
        return f"undefined. {figure.reason}"
    return f"{figure.value:.3f}  ({figure.low:.3f} to {figure.high:.3f}; n = {figure.items:,})"
