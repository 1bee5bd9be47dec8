"""Reading and writing keys."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from annotator.kbp.columns import answer_cells, read_answer, warn_of_dates
from annotator.kbp.records import ACCEPTED, CORRECT, NOT_ASSESSED, WRONG, KeyRow, Query
from annotator.kbp.rules import Rules
from annotator.kbp.runs import NIL
from annotator.kbp.sheets import SLOT, Sheet
from annotator.kbp.tables import BadLine, Table, name_lines, quoted
from core.faults import BadInput, Fault

_UNJUDGED = "0"
_FROM_NUMBER = {"1": "C", "2": "R", "3": "X", "-1": "W"}
_TO_NUMBER = {letter: number for number, letter in _FROM_NUMBER.items()} | {
    "I": "-1",
    "S": "3",
    "L": "3",
}
_VERDICTS = {letter: letter for letter in "CRXWI"}
_JUSTIFICATIONS = {letter: letter for letter in "CLSWIRX"}
# Columns that no score depends on. They travel in `KeyRow.other_columns`, in this order.
_OTHER_COLUMNS = (
    "number",
    "pool",
    "normalised",
    "unused",
    "filler_spans_verdict",
    "entity_spans_verdict",
)


def _other_columns(rules: Rules) -> list[str]:
    # An answer has these spans sorted; the key's own order is kept beside it.
    as_written = ["justification_spans", "filler_spans"] if rules.spans_name_documents else []
    return [column for column in _OTHER_COLUMNS if column in rules.key_columns] + as_written


def read_key(
    path: Path, rules: Rules, queries: Iterable[Query] | None = None
) -> tuple[list[KeyRow], list[Fault]]:
    """The rows in file order, and warnings. Raises with every line that cannot be read.

    Rows of other slots than the rules', or other queries than those given, are left out.
    """
    table = Table(path)
    query_ids = None if queries is None else {query.id for query in queries}
    rows = []
    left_out = defaultdict(list)
    for number, row in _read_rows(table, rules):
        if query_ids is not None and row.answer.query not in query_ids:
            left_out["unknown query"].append(number)
        elif row.answer.slot not in rules.slots:
            left_out[f"unknown slot {quoted(row.answer.slot)}"].append(number)
        else:
            rows.append(row)
    if not rows:
        raise table.refusal("has no judgment for these queries and slots")
    return rows, table.warnings + [
        Fault(table.file, None, f"{cause} on {name_lines(numbers)}; left out")
        for cause, numbers in left_out.items()
    ]


def _read_rows(table: Table, rules: Rules) -> list[tuple[int, KeyRow]]:
    columns, others = rules.key_columns, _other_columns(rules)
    place = columns.index("slot" if "slot" in columns else "query:slot")
    sheet = Sheet(
        table, columns, lambda row: len(row) > place + 2 and bool(SLOT.search(row[place]))
    )
    rows = []
    for number, values in sheet:
        try:
            if len(values) != len(columns):
                raise BadLine(sheet.wrong_width(len(values), f"a {rules.year} key"))
            cells = dict(zip(columns, values, strict=True))
            if cells.get("docid", cells.get("justification_spans")) not in (NIL, "nil"):
                rows.append((number, _read_row(cells, rules, others)))
        except BadLine as cause:
            sheet.reject(number, str(cause))
    if faults := sheet.faults:
        raise BadInput(faults) if rows else table.unreadable(faults, f"a {rules.year} key")
    warn_of_dates(sheet, ((number, row.answer) for number, row in rows), rules)
    table.warnings += sheet.form_faults()
    return rows


def _read_row(cells: Mapping[str, str], rules: Rules, others: list[str]) -> KeyRow:
    if "query:slot" in cells:
        query, _, slot = cells["query:slot"].partition(":")
    else:
        query, slot = cells["query"], cells["slot"]
    # LDC named files after slots, and so wrote a comma for a slash.
    slot = slot.strip().replace(",", "/")
    if slot not in rules.slots:
        if not slot:
            raise BadLine("the query id must be followed by a slot")
        slot = slot.lower()
    class_cell = cells["class"].strip().removesuffix(".0")
    if not (class_cell.isdecimal() and len(class_cell) <= 9):
        raise BadLine(f"the class {quoted(class_cell)} is not a whole number of up to 9 digits")
    justification = cells.get("justification", _UNJUDGED).strip()
    return KeyRow(
        read_answer(query.strip(), slot, cells, rules),
        _read_code(cells["verdict"], _VERDICTS, "judgment", rules),
        int(class_cell),
        ""
        if justification == _UNJUDGED
        else _read_code(justification, _JUSTIFICATIONS, "justification judgment", rules),
        "\t".join([cells[column] for column in others]),
    )


def _read_code(cell: str, letters: dict[str, str], what: str, rules: Rules) -> str:
    codes = _FROM_NUMBER if rules.numeric_verdicts else letters
    letter = codes.get(cell) or codes.get(cell.strip().upper().removesuffix(".0"))
    if letter is None:
        raise BadLine(f"the {what} {quoted(cell)} is not one of {', '.join(codes)}")
    return letter


def write_key(rows: Iterable[KeyRow], rules: Rules) -> str:
    """Rows keep their order, and imported rows their item numbers."""
    rows = list(rows)
    return "".join(key_lines(rows, rules, ((*row.answer[:2], row.other_columns) for row in rows)))


def key_lines(
    rows: Iterable[KeyRow], rules: Rules, imported: Iterable[tuple[str, str, str]]
) -> Iterator[str]:
    """`write_key`, a row at a time. `imported` are the rows' query, slot and other columns."""
    others = _other_columns(rules)
    codes = _TO_NUMBER if rules.numeric_verdicts else {}
    last_numbers = _highest_item_numbers(imported)
    for row in rows:
        cells = answer_cells(row.answer)
        justification = row.justification
        if row.other_columns:
            cells.update(zip(others, row.other_columns.split("\t"), strict=True))
        else:
            last_numbers[row.answer[:2]] += 1
            cells |= _implied_cells(row, last_numbers[row.answer[:2]])
            if not justification and row.verdict in (WRONG, NOT_ASSESSED):
                justification = row.verdict
        cells["verdict"] = codes.get(row.verdict, row.verdict)
        cells["justification"] = codes.get(justification, justification) or _UNJUDGED
        cells["class"] = str(row.class_number)
        yield "\t".join([cells[column] for column in rules.key_columns]) + "\n"


def _highest_item_numbers(imported: Iterable[tuple[str, str, str]]) -> Counter[tuple[str, str]]:
    highest: Counter[tuple[str, str]] = Counter()
    for query, slot, other_columns in imported:
        number = other_columns.partition("\t")[0]
        if number.isdecimal() and len(number) <= 9:
            highest[query, slot] = max(highest[query, slot], int(number))
    return highest


def _implied_cells(row: KeyRow, number: int) -> dict[str, str]:
    """The columns that Keywright's assessors are not asked about follow the verdict."""
    spans_verdict = CORRECT if row.verdict in ACCEPTED else row.verdict
    return {
        "number": str(number),
        "pool": "Keywright",
        "normalised": row.answer.filler,
        "unused": _UNJUDGED,
        "filler_spans_verdict": spans_verdict,
        "entity_spans_verdict": spans_verdict if row.answer.entity_spans else _UNJUDGED,
    }
