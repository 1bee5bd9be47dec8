"""Each report as a chart and as a CSV file, for its page and for a release."""

from collections.abc import Sequence
from dataclasses import astuple

from django.utils.safestring import SafeString

from assessment.reports.errors import CategoryRow
from assessment.reports.genres import GenreTable
from assessment.reports.slots import SlotRow, SlotTable
from assessment.scores.tables import rows_csv
from core.charts import bar_chart, share
from core.downloads import Download, csv_download


def slots_chart(table: SlotTable) -> SafeString:
    rows = sorted((row for row in table.rows if row.classes), key=lambda row: -row.classes)
    labels = [row.slot.partition(":")[2] for row in rows]
    return bar_chart("Classes of correct answers", labels, {"Classes": [r.classes for r in rows]})


def genres_chart(table: GenreTable) -> SafeString:
    rows = sorted(table.rows, key=lambda row: row.genres[0].share or 0, reverse=True)
    series = {
        genre.capitalize(): [row.genres[place].share for row in rows]
        for place, genre in enumerate(table.documents)
    }
    labels = [row.slot for row in rows]
    return bar_chart("Correct answers by genre", labels, series, value_format=share, stacked=True)


def errors_chart(rows: Sequence[CategoryRow]) -> SafeString:
    labels = [row.label for row in rows]
    return bar_chart("Cases in each category", labels, {"Cases": [row.cases for row in rows]})


def slots_csv(filename: str, tables: Sequence[SlotTable]) -> Download:
    return rows_csv(filename, SlotRow, [row for table in tables for row in table.rows])


def genres_csv(filename: str, table: GenreTable) -> Download:
    rows = ((row.slot, *astuple(part)) for row in table.rows for part in row.genres)
    return csv_download(filename, ("slot", "genre", "answers", "share", "weighted_share"), rows)


def errors_csv(filename: str, rows: Sequence[CategoryRow]) -> Download:
    return rows_csv(filename, CategoryRow, rows)
