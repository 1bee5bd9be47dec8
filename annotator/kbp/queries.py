"""Queries, in the XML of any year."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from lxml import etree

from annotator.kbp.records import Query
from annotator.kbp.rules import Rules
from annotator.kbp.slots import ENTITY_TYPES
from annotator.kbp.tables import BadLine, quoted
from core.faults import BadInput, Fault
from core.files import read_bytes

MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_ID_LENGTH = 100
MAX_TEXT_LENGTH = 200

AnyQuery = TypeVar("AnyQuery")


def read_queries(path: Path) -> list[Query]:
    return read_query_elements(path, _slot_filling_query)


def read_query_elements(
    path: Path, build: Callable[[str, Mapping[str, str]], AnyQuery]
) -> list[AnyQuery]:
    """`build(id, text of each child by tag)` for each <query>. It raises `BadLine` at a fault."""
    file = str(path)
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(read_bytes(path, MAX_FILE_BYTES).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise BadInput([Fault(file, error.lineno, f"is not XML: {error.msg}")]) from error
    queries: dict[str, AnyQuery] = {}
    faults = []
    for element in root.iter("{*}query", "{*}QUERY"):
        try:
            query_id, text = _read_element(element)
            if query_id in queries:
                raise BadLine(f"the query id {query_id} is used twice")
            queries[query_id] = build(query_id, text)
        except BadLine as cause:
            faults.append(Fault(file, element.sourceline, str(cause)))
    if faults or not queries:
        raise BadInput(faults or [Fault(file, None, "has no <query> elements")])
    return list(queries.values())


def _read_element(element: etree._Element) -> tuple[str, dict[str, str]]:
    query_id = (element.get("id") or element.get("ID") or "").strip()
    if not re.fullmatch(rf"[^\s:]{{1,{MAX_ID_LENGTH}}}", query_id):
        raise BadLine(
            f"the query id {quoted(query_id)} must have 1 to {MAX_ID_LENGTH} characters,"
            " with no space or colon"
        )
    text = {
        etree.QName(child).localname.lower(): " ".join("".join(child.itertext()).split())
        for child in element.iterchildren("{*}*")
    }
    if not text.get("name"):
        raise BadLine(f"query {query_id} has no <name>")
    for tag in ("name", "docid", "nodeid"):
        if len(text.get(tag, "")) > MAX_TEXT_LENGTH:
            raise BadLine(f"<{tag}> of {query_id} has more than {MAX_TEXT_LENGTH} characters")
    return query_id, text


def mention_offsets(query_id: str, text: Mapping[str, str]) -> tuple[int | None, int | None]:
    """<beg> and <end>, which queries have from 2012 on."""
    if not (text.get("beg") or text.get("end")):
        return None, None
    offsets = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", f"{text.get('beg')}-{text.get('end')}")
    if not offsets or int(offsets[1]) > int(offsets[2]):
        raise BadLine(f"<beg> and <end> of {query_id} must be whole numbers, in that order")
    return int(offsets[1]), int(offsets[2])


def _slot_filling_query(query_id: str, text: Mapping[str, str]) -> Query:
    entity_type = text.get("enttype", "").upper()
    if entity_type not in ENTITY_TYPES:
        raise BadLine(f"<enttype> of {query_id} is {quoted(entity_type)}; it must be PER or ORG")
    return Query(
        query_id,
        text["name"],
        entity_type,
        text.get("docid", ""),
        *mention_offsets(query_id, text),
        text.get("nodeid", ""),
        tuple(text.get("ignore", "").lower().replace(",", " ").split()),
    )


def write_queries(queries: Iterable[Query], rules: Rules) -> str:
    def children(query: Query) -> dict[str, object]:
        values = {
            "name": query.name,
            "docid": query.docid,
            "beg": query.start,
            "end": query.end,
            "enttype": query.entity_type,
            "nodeid": query.node_id or "NIL",
        }
        # Ignored slots change the scores, so they are written even in a year that had none.
        ignore = " ".join(query.ignore) or None
        return {tag: values[tag] for tag in rules.query_elements} | {"ignore": ignore}

    return write_query_elements("kbpslotfill", ((query.id, children(query)) for query in queries))


def write_query_elements(root_tag: str, queries: Iterable[tuple[str, Mapping[str, object]]]) -> str:
    """Each query is its id and its children by tag. A child that is None is left out."""
    root = etree.Element(root_tag)
    for query_id, children in queries:
        element = etree.SubElement(root, "query", id=query_id)
        for tag, value in children.items():
            if value is not None:
                etree.SubElement(element, tag).text = str(value)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True).decode()
