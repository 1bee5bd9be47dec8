"""Scores as CSV files."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from assessment.methods.scoring.tally import Tally
from core.downloads import Download, csv_download


def rows_csv(filename: str, kind: type, rows: Sequence[Any]) -> Download:
    """A column for each field of the dataclass `kind`, a score's figures and an interval's ends."""
    header = [column for field in fields(kind) for column in _columns(field.name)]
    return csv_download(filename, header, (list(_cells(row)) for row in rows))


def _columns(name: str) -> list[str]:
    if name == "score":
        return [field.name for field in fields(Tally)]
    if name.endswith("_interval"):
        return [name.replace("interval", end) for end in ("low", "high")]
    return [name]


def _cells(row: Any) -> Iterator[object]:
    for name, value in vars(row).items():
        if name == "score":
            yield from vars(value).values()
        elif name.endswith("_interval"):
            yield from value or (None, None)
        else:
            yield value
