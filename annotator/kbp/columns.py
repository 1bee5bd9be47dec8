"""An `Answer` to and from the named cells of a run's or a key's line."""

import re
from collections.abc import Iterable, Mapping
from sys import intern

from annotator.kbp.dates import is_normal_date
from annotator.kbp.records import Answer, format_spans, parse_spans
from annotator.kbp.rules import Rules
from annotator.kbp.sheets import Sheet
from annotator.kbp.tables import PADDING, BadLine, name_lines, quoted

MAX_DOCID_LENGTH = 200
MAX_FILLER_LENGTH = 20_000
MAX_SPANS = 100

_OFFSETS = r"[0-9]{1,9}-[0-9]{1,9}"
_CITED = rf"[^,\s][^,]{{0,{MAX_DOCID_LENGTH - 1}}}:{_OFFSETS}"
_is_offsets = re.compile(rf"({_OFFSETS}(,{_OFFSETS}){{0,{MAX_SPANS - 1}}})?").fullmatch
_is_cited = re.compile(rf"({_CITED}(,{_CITED}){{0,{MAX_SPANS - 1}}})?").fullmatch
_is_one_tidy_span = re.compile(
    rf"[^,:\s]{{1,{MAX_DOCID_LENGTH}}}:[1-9][0-9]{{0,8}}-[1-9][0-9]{{0,8}}"
).fullmatch
_NO_SPAN = "0-0"


def read_answer(query: str, slot: str, cells: Mapping[str, str], rules: Rules) -> Answer:
    # Query ids, slots and documents repeat, and are kept once each.
    query, slot, filler = intern(query), intern(slot), cells["filler"].strip(PADDING)
    if len(filler) > MAX_FILLER_LENGTH:
        raise BadLine(f"the filler is longer than the limit of {MAX_FILLER_LENGTH:,} characters")
    if rules.spans_name_documents:
        justification = _read_cited(cells, "justification")
        if not justification:
            raise BadLine("the justification is empty; give docid:start-end, or NIL for no answer")
        docid = intern(justification.partition(",")[0].rpartition(":")[0])
        return Answer(query, slot, filler, docid, _read_cited(cells, "filler"), "", justification)
    docid = intern(cells["docid"].strip())
    if not 0 < len(docid) <= MAX_DOCID_LENGTH:
        raise BadLine(f"the document id must have 1 to {MAX_DOCID_LENGTH} characters")
    return Answer(
        query,
        slot,
        filler,
        docid,
        _read_offsets(cells, "filler"),
        _read_offsets(cells, "entity"),
        _read_offsets(cells, "justification"),
    )


def _read_offsets(cells: Mapping[str, str], kind: str) -> str:
    column = cells.get(kind + "_spans")
    if column is None:
        if kind + "_start" in cells:
            column = f"{cells[kind + '_start']}-{cells[kind + '_end']}"
        else:
            column = cells.get(kind + "_range", "").replace(":", "-")
        if column in (_NO_SPAN, "-"):
            return ""
    column = column.replace(" ", "")
    if not _is_offsets(column):
        # A column with gaps, such as NIL lines leave, is often saved as decimals.
        if _is_offsets(whole := re.sub(r"\.0(?=-|$)", "", column)):
            return "" if whole == _NO_SPAN else whole
        raise BadLine(f"the {kind} offsets {quoted(column)} are not a start and an end, in digits")
    return column


def _read_cited(cells: Mapping[str, str], kind: str) -> str:
    column = cells[kind + "_spans"]
    if _is_one_tidy_span(column):
        return column
    column = ",".join(part.strip() for part in column.split(","))
    if not _is_cited(column):
        raise BadLine(f"the {kind} spans {quoted(column)} are not of the form docid:start-end")
    return format_spans(parse_spans(column, ""), with_docids=True)


def warn_of_dates(sheet: Sheet, answers: Iterable[tuple[int, Answer]], rules: Rules) -> None:
    """Spreadsheets respell dates. What was first written cannot be told, so they stay as read."""
    if not (sheet.departures and rules.normalises_dates):
        return
    dated = {name for name, slot in rules.slots.items() if slot.is_date}
    if lines := [n for n, one in answers if one.slot in dated and not is_normal_date(one.filler)]:
        sheet.table.warn(
            f"dates on {name_lines(lines)} are not yyyy-mm-dd, and match only as written."
            " If a spreadsheet changed them, format the column as text"
        )


def answer_cells(answer: Answer) -> dict[str, str]:
    """Every cell that any year's run or key takes from an answer."""
    cells = answer._asdict()
    cells["query:slot"] = f"{answer.query}:{answer.slot}"
    for kind in ("filler", "justification"):
        start, _, end = (cells[kind + "_spans"] or _NO_SPAN).partition("-")
        cells |= {kind + "_start": start, kind + "_end": end, kind + "_range": f"{start}:{end}"}
    return cells
