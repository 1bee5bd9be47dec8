"""Files that people take away."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.http import HttpResponse
from django.utils.http import content_disposition_header

FORMULA_MARKS = ("=", "+", "-", "@")


@dataclass(frozen=True)
class Download:
    filename: str
    content: str | bytes
    content_type: str = "text/plain; charset=utf-8"

    def response(self) -> HttpResponse:
        disposition = content_disposition_header(as_attachment=True, filename=self.filename)
        return HttpResponse(
            self.content, self.content_type, headers={"Content-Disposition": disposition}
        )


def csv_download(
    filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> Download:
    """A table that is safe to open in a spreadsheet. None becomes an empty cell."""
    # Without the byte-order mark, Excel does not read the file as UTF-8.
    table = io.StringIO("\ufeff")
    table.seek(1)
    csv.writer(table).writerows(map(as_text_if_formula, row) for row in (header, *rows))
    return Download(filename, table.getvalue(), "text/csv; charset=utf-8")


def as_text_if_formula(cell: object) -> object:
    if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_MARKS):
        return f"'{cell}"
    return cell
