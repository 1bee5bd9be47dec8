from django.utils.safestring import SafeString

from assessment.agreement.annotators import Curve, Moment
from assessment.agreement.assessors import AssessorReport
from core.charts import bar_chart, line_chart, share
from core.templatetags.figures import day

SLOTS_CHARTED = 10
WEEKS_CHARTED = 12


def error_chart(report: AssessorReport) -> SafeString | None:
    rows = [row for row in report.assessors if row.error_rate.value is not None]
    if not rows:
        return None
    return bar_chart(
        "Each assessor’s estimated error rate",
        [row.name for row in rows],
        {"Error rate": [row.error_rate.value for row in rows]},
        value_format=share,
    )


def slot_chart(report: AssessorReport) -> SafeString | None:
    rows = [row for row in report.slots[:SLOTS_CHARTED] if row.agreement.disagreements]
    if len(rows) < 2:
        return None
    return bar_chart(
        "The slots with the most disagreements",
        [row.name for row in rows],
        {"Disagreements": [row.agreement.disagreements for row in rows]},
    )


def week_chart(report: AssessorReport) -> SafeString | None:
    if len(report.weeks) < 2:
        return None
    rows = report.weeks[-WEEKS_CHARTED:]
    series = {
        "Raw agreement": [row.agreement.raw.value for row in rows],
        "Alpha": [row.agreement.alpha.value for row in rows],
    }
    return bar_chart("Agreement by week", [day(row.name) for row in rows], series)


def saturation_chart(curves: list[Curve]) -> SafeString | None:
    series = {
        f"Entities with {curve.saturation.people}": [
            (people, found / curve.entities)
            for people, found in enumerate([0, *curve.saturation.found])
        ]
        for curve in curves
        if curve.saturation.found[-1]
    }
    if not series:
        return None
    return line_chart(
        "Answers found as annotators are added",
        series,
        x_title="Annotators",
        y_title="Answers for each entity",
        x_format=whole,
    )


def time_chart(moments: list[Moment]) -> SafeString | None:
    if not moments:
        return None
    return line_chart(
        "Fills found against minutes spent",
        {"Fills": [(0, 0), *((one.minute, one.fills_per_kit) for one in moments)]},
        x_title="Minutes spent",
        y_title="Fills for each kit",
    )


def whole(value: float) -> str:
    return f"{value:.0f}" if abs(value - round(value)) < 1e-6 else " "
