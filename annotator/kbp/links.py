"""The entity linking track's files: queries, gold links and system runs."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from annotator.kbp.queries import (
    MAX_ID_LENGTH,
    MAX_TEXT_LENGTH,
    mention_offsets,
    read_query_elements,
    write_query_elements,
)
from annotator.kbp.records import Query
from annotator.kbp.runs import NIL
from annotator.kbp.sheets import Sheet, read_number
from annotator.kbp.tables import BadLine, Table, name_lines, quoted
from core.faults import BadInput, Fault

# The official files' codes for the corpus's genres.
GENRE_CODES = {"newswire": "NW", "web": "WB", "forum": "DF"}

_TYPES = ("PER", "ORG", "GPE", "UKN")
_FLAGS = {"YES": True, "Y": True, "TRUE": True, "NO": False, "N": False, "FALSE": False}
_is_header = re.compile(r"query([ _]?id)?|q?id", re.IGNORECASE).fullmatch
_is_any_nil = re.compile(r"nil[0-9]*", re.IGNORECASE).fullmatch
_is_id = re.compile(rf"\S{{1,{MAX_ID_LENGTH}}}").fullmatch
_is_link = re.compile(rf"\S{{1,{MAX_TEXT_LENGTH}}}").fullmatch
_has_digit = re.compile("[0-9]").search


class GoldLink(NamedTuple):
    """`link` is a KB id, or NIL followed by a cluster's number."""

    query: str
    link: str
    entity_type: str = ""
    genre: str = ""
    web_search: bool = False

    @property
    def is_nil(self) -> bool:
        return is_nil(self.link)


def is_nil(link: str) -> bool:
    return link.startswith(NIL)


def same_link(first: str, second: str) -> bool:
    """Any NIL matches any NIL: its number only names a cluster."""
    return first == second or (is_nil(first) and is_nil(second))


def read_link_queries(path: Path) -> list[Query]:
    def build(query_id: str, text: Mapping[str, str]) -> Query:
        if not text.get("docid"):
            raise BadLine(f"query {query_id} has no <docid>")
        return Query(query_id, text["name"], "", text["docid"], *mention_offsets(query_id, text))

    return read_query_elements(path, build)


def write_link_queries(queries: Iterable[Query]) -> str:
    return write_query_elements(
        "kbpentlink",
        ((q.id, {"name": q.name, "docid": q.docid, "beg": q.start, "end": q.end}) for q in queries),
    )


def read_gold(path: Path) -> dict[str, GoldLink]:
    """Any year's gold file. The years order genre and flags differently; the values tell which."""
    table = Table(path)
    gold: dict[str, GoldLink] = {}
    sheet = _sheet(table)
    faults = sheet.faults
    for line, query, link, rest in _rows(sheet):
        entity_type, *others = [cell.upper() for cell in rest] or [""]
        row = GoldLink(
            query,
            link,
            entity_type if entity_type in _TYPES or read_number(entity_type) is None else "",
            next((cell for cell in others if cell.isalpha() and cell not in _FLAGS), ""),
            next((_FLAGS[cell] for cell in others if cell in _FLAGS), False),
        )
        if row.entity_type not in ("", *_TYPES):
            cause = f"the type {quoted(entity_type)} in column 3 is not PER, ORG or GPE"
            faults.append(Fault(table.file, line, cause))
        elif gold.setdefault(query, row) != row:
            faults.append(Fault(table.file, line, f"{query} already has another gold link"))
    if faults or not gold:
        raise BadInput(faults or [Fault(table.file, None, "has no gold links")])
    return gold


def write_gold(rows: Iterable[GoldLink]) -> str:
    """In the layout of 2011 and 2012."""
    return "".join(
        "\t".join([*row[:4], "YES" if row.web_search else "NO"]) + "\n" for row in sorted(rows)
    )


def read_link_run(path: Path, queries: Collection[str]) -> tuple[dict[str, str], list[Fault]]:
    """Each query's link, and warnings. Of several links for a query the most confident counts."""
    table = Table(path)
    sheet = _sheet(table, queries)
    faults = sheet.faults
    strangers = []
    offers: dict[str, list[tuple[float, int, str]]] = {}
    for line, query, link, rest in _rows(sheet):
        if query in queries:
            numbers = (number for number in map(read_number, rest) if number is not None)
            # A link with no confidence sorts first, and can be compared with no other.
            confidence = next(numbers, math.inf)
            offers.setdefault(query, []).append((-confidence, line, link))
        else:
            strangers.append(line)
    for query, offered in offers.items():
        (best, _, link), *others = sorted(offered)
        if tied := [n for rank, n, other in others if best in (rank, -math.inf) and other != link]:
            cause = f"{query} has two links, and no confidence to choose between them"
            faults.append(Fault(table.file, tied[0], cause))
    if faults:
        raise BadInput(faults)
    if strangers and not offers:
        raise table.refusal("answers none of the queries. Is it a run for another query set?")
    causes = []
    if strangers:
        causes.append(f"unknown queries are left out, on {name_lines(strangers)}")
    if unanswered := len(queries) - len(offers):
        causes.append(f"{unanswered:,} of {len(queries):,} queries have no answer, and score 0")
    links = {query: min(offered)[2] for query, offered in offers.items()}
    return links, table.warnings + [Fault(table.file, None, cause) for cause in causes]


def _sheet(table: Table, queries: Collection[str] = ()) -> Sheet:
    def is_row(cells: list[str]) -> bool:
        query, link, *rest = [*cells, "", ""]
        if not _is_pair(query, link) or _is_header(query) or query[0] == "#" or query[-1] == ":":
            return False
        typed = rest and rest[0].upper() in _TYPES
        return bool(query in queries or _has_digit(link) or _is_any_nil(link) or typed)

    return Sheet(table, ("query", "link", "type"), is_row)


def _is_pair(query: str, link: str) -> bool:
    return bool(_is_id(query) and _is_link(link) and link.isprintable() and link not in _TYPES)


def _rows(sheet: Sheet) -> Iterator[tuple[int, str, str, list[str]]]:
    """Each line's number, query id, link and other cells. A line that lacks them adds a fault."""
    for line, cells in sheet:
        query, link, *rest = [cell.strip() for cell in [*cells, ""]]
        if query.startswith("#") or _is_header(query) or not any([query, link, *rest]):
            continue
        if _is_pair(query, link):
            yield line, query, link.upper() if _is_any_nil(link) else link, rest
        else:
            text = quoted(sheet.separator.join(cells))
            sheet.reject(line, f"{text} is not a query id, a tab, and a KB id or NIL")
