"""The reports as CSV: one figure to a row, so that a spreadsheet can pivot them."""

from collections.abc import Iterator

from assessment.agreement.annotators import AnnotatorReport
from assessment.agreement.assessors import AssessorReport
from assessment.methods.agreement.coefficients import Agreement
from assessment.methods.agreement.estimate import Estimate

HEADER = ("table", "row", "figure", "value", "low", "high", "items", "undefined_because")
Rows = Iterator[tuple[object, ...]]


def _figures(table: str, row: str, **figures: Estimate | float) -> Rows:
    for name, one in figures.items():
        if isinstance(one, Estimate):
            yield table, row, name, one.value, one.low, one.high, one.items, one.reason
        else:
            yield table, row, name, one, None, None, None, ""


def _agreement(table: str, row: str, found: Agreement, **more: Estimate) -> Rows:
    measures = {"raw": found.raw, "alpha": found.alpha, "fleiss": found.fleiss}
    return _figures(table, row, **measures, **more, disagreements=found.disagreements)


def assessor_rows(report: AssessorReport) -> Rows:
    yield from _agreement("overall", "", report.overall, cohen=report.cohen, b_cubed=report.classes)
    yield from _figures("left_out", "", **vars(report.left_out))
    for one in report.assessors:
        yield from _figures(
            "assessor",
            one.username,
            error_rate=one.error_rate,
            overruled=one.overruled,
            disagreements=one.disagreements,
            unsure=one.unsure,
        )
    for pair in report.pairs:
        name = f"{pair.first} and {pair.second}"
        yield from _agreement("pair", name, pair.agreement, cohen=pair.cohen, b_cubed=pair.classes)
    for table, parts in (("slot", report.slots), ("week", report.weeks)):
        for part in parts:
            yield from _agreement(table, part.name, part.agreement)
    for verdict, cells in report.confusion.cells.items():
        yield from _figures("confusion", verdict, **cells)
    for pattern, items in report.patterns.items():
        yield from _figures("pattern", pattern, items=items)


def annotator_rows(report: AnnotatorReport) -> Rows:
    yield from _figures("overall", "", **{f"f1_{by}": one.f1 for by, one in report.overall.items()})
    yield from _figures("left_out", "", **vars(report.left_out))
    for one in report.annotators:
        figures = {name: value for name, value in vars(one).items() if not isinstance(value, str)}
        yield from _figures("annotator", one.username, **figures)
    for pair in report.pairs:
        scores = {f"f1_{by}": one.f1 for by, one in pair.by.items()}
        yield from _figures("pair", f"{pair.first} and {pair.second}", **scores)
    for by, curves in report.curves.items():
        for curve in curves:
            found = {f"found_by_{k}": n for k, n in enumerate(curve.saturation.found, 1)}
            yield from _figures(
                f"saturation_{by}",
                f"{curve.saturation.people} annotators",
                entities=curve.entities,
                **found,
                one_more=curve.saturation.one_more,
            )
    for moment in report.time:
        figures = {name: value for name, value in vars(moment).items() if name != "minute"}
        yield from _figures("time", f"minute {moment.minute}", **figures)
