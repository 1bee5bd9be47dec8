from datetime import date

from django.utils.safestring import SafeString

from assessment.agreement.annotators import Curve, Moment
from assessment.agreement.assessors import AssessorReport
from core.charts import bar_chart, line_chart, share

SLOTS_CHARTED = 10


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
    start = date.fromisoformat(report.weeks[0].name)
    weeks = {
        (date.fromisoformat(row.name) - start).days // 7 + 1: row.agreement for row in report.weeks
    }
    measures = {
        "Raw agreement": {week: one.raw.value for week, one in weeks.items()},
        "Alpha": {week: one.alpha.value for week, one in weeks.items()},
    }
    series = {
        name: [(week, value) for week, value in values.items() if value is not None]
        for name, values in measures.items()
    }
    return line_chart(
        "Agreement by week", series, x_title="Week", y_title="Agreement", x_format=whole
    )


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
