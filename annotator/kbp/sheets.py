"""The cells of a table, in the official form or as a spreadsheet saved it.

The official form has tabs, no header and no quoting.
"""

import csv
import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from annotator.kbp.tables import PADDING, BadLine, Table, name_lines, quoted
from core.faults import BadInput, Fault

MAX_FAULTS = 100_000
SLOT = re.compile(r"\b(?:per|org):\w", re.IGNORECASE)

_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
_FREE_TEXT = ("filler", "normalised")
_LINES_SAMPLED = 30
_is_quoted = re.compile(r'"[^"]*"').fullmatch
_is_escaped = re.compile(r'"(?=.*(?:,|""))(?:[^"]|"")*+"').fullmatch
_starts_with_id = re.compile(r"[^\s,;|0-9]*[0-9]").match


class Sheet:
    """Yields each row's line number and cells, less the empty ones at either end.

    `is_row` tells a row of data from a title, and so finds the separator. Lines that cannot be
    split go to `faults`. `departures` are the ways in which the file is not in the official form.
    """

    def __init__(
        self, table: Table, columns: Sequence[str], is_row: Callable[[list[str]], bool]
    ) -> None:
        self.table, self._columns = table, columns
        self.faults: list[Fault] = []
        self.departures: set[str] = set()
        sample = list(islice(table, _LINES_SAMPLED))
        firsts = (
            (separator, number)
            for separator in _SEPARATORS
            for number, line in sample
            if is_row(_loosely(line, separator))
        )
        self.separator, first = next(firsts, None) or (_commonest(sample, len(columns)), 0)
        self._headings = self._find_headings([(n, line) for n, line in sample if n < first])
        self.has_quoting = self.separator != "\t" or self._quotes_more_than_text()
        if self._headings:
            self.departures.add(f"a title or header on {name_lines(self._headings)}")
        if self.has_quoting:
            self.departures.add(
                "quoted cells"
                if self.separator == "\t"
                else f"{_SEPARATORS[self.separator]} for tabs"
            )

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        for number, line in self.table:
            if len(self.faults) >= MAX_FAULTS:
                self.reject(number, "too many faults; the rest was not read")
                return
            if number in self._headings:
                continue
            try:
                cells = _split(line, self.separator) if self.has_quoting else line.split("\t")
            except BadLine as cause:
                self.reject(number, str(cause))
            else:
                if cells:
                    yield number, cells

    def reject(self, number: int, cause: str) -> None:
        self.faults.append(Fault(self.table.file, number, cause))

    def form_faults(self) -> list[Fault]:
        found = "; ".join(sorted(self.departures))
        cause = f"was read, but is not in the form that the official scorer takes. It has {found}"
        return [Fault(self.table.file, None, cause)] if found else []

    def wrong_width(self, found: int, what: str) -> str:
        names = ", ".join(self._columns).replace("_", " ")
        has = f"{found} {_SEPARATORS[self.separator][:-1]}-separated column{'s' * (found != 1)}"
        return f"has {has}; {what} has {len(self._columns)}: {names}"

    def _find_headings(self, above: list[tuple[int, str]]) -> list[int]:
        """The titles and header among the lines above the first row. A damaged row is neither."""
        headings, under_header = [], True
        for number, line in reversed(above):
            cells = _loosely(line, self.separator)
            self._check_order(number, cells)
            under_header &= len(cells) < 2 or bool(re.search("[0-9]", line))
            like_a_row = _starts_with_id(line) and len(cells) >= len(self._columns) // 2
            if not (SLOT.search(line) or (under_header and like_a_row)):
                headings.append(number)
        return headings[::-1]

    def _check_order(self, number: int, cells: list[str]) -> None:
        names, wanted = list(map(_bare, cells)), list(map(_bare, self._columns))
        for cell, name, due, column in zip(cells, names, wanted, self._columns, strict=False):
            if name != due and name in wanted and due in names:
                order = ", ".join(self._columns).replace("_", " ")
                cause = f"{quoted(cell)} heads the column of {column}. The order must be: {order}"
                raise BadInput([Fault(self.table.file, number, cause)])

    def _quotes_more_than_text(self) -> bool:
        """Quotation marks are part of a filler, unless another column has them too."""
        marked = [
            (number, column, cell)
            for number, line in enumerate(self.table.lines, 1)
            if '"' in line
            for column, cell in zip(self._columns, line.strip(PADDING).split("\t"), strict=False)
            if '"' in cell
        ]
        if any(column not in _FREE_TEXT and _is_quoted(cell) for _, column, cell in marked):
            return True
        if marked and all(_is_escaped(cell) for _, _, cell in marked):
            lines = name_lines(sorted({number for number, _, _ in marked}))
            self.table.warn(
                f"quotation marks on {lines} were kept as part of the filler. If a spreadsheet"
                " added them, save the file as CSV"
            )
        return False


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        line = " ".join(line.split())
    try:
        (cells,) = csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True)
    except csv.Error as error:
        raise BadLine("a quoted cell is not closed, or holds a line break") from error
    if "\t" in "".join(cells := [cell.strip(PADDING) for cell in cells]):
        raise BadLine("a cell holds a tab")
    filled = [place for place, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1] if filled else []


def _commonest(sample: list[tuple[int, str]], width: int) -> str:
    """For a file whose first lines hold nothing that is plainly a row."""
    text = "".join(line for _, line in sample)
    likely = (mark for mark in "\t;|," if text.count(mark) >= len(sample) * (width // 2))
    return next(likely, "\t")


def _loosely(line: str, separator: str) -> list[str]:
    with suppress(BadLine):
        return _split(line, separator)
    return [cell.strip(PADDING + '"') for cell in line.split(separator)]


def _bare(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower()).removesuffix("id")


def read_number(cell: str) -> float | None:
    """A confidence, which is too small for a comma to mark its thousands."""
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
