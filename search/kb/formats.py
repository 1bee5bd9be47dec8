"""Reading a knowledge base, an entry at a time: the TAC reference KB's XML, or JSON Lines."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from lxml import etree

from search.kb.records import ENTITY_TYPES, UNKNOWN_TYPE, Entry, Fact
from search.lines import check_size, json_lines
from search.sources import HEAD_BYTES, Source

Entries = Iterator[tuple[int, Entry]]

_XML = re.compile(r"<(knowledge_base|entity)[\s>]")
_JSON = re.compile(r'\s*\{\s*"')
_TYPES = {kind: kind for kind in ENTITY_TYPES} | {
    "PERSON": "PER",
    "ORGANIZATION": "ORG",
    "ORGANISATION": "ORG",
}


def reader_for(source: Source) -> Callable[[Source], Entries] | None:
    """None for a file that is no knowledge base, such as the notes and the DTD beside one."""
    head = source.stream.peek().decode("utf-8-sig", "replace").lstrip()
    if _JSON.match(head) or source.file_name.suffix.lower() in (".jsonl", ".ndjson"):
        return _json
    return _xml if head.startswith("<") and _XML.search(head) else None


def _entity_type(given: str) -> str:
    return _TYPES.get(given.strip().upper(), UNKNOWN_TYPE)


def _xml(source: Source) -> Entries:
    parser = etree.XMLPullParser(tag="entity", resolve_entities="internal", no_network=True)
    # What has been read since the last entry is held in memory, as a much larger tree.
    held, line = 0, None
    try:
        while chunk := source.stream.read(HEAD_BYTES):
            parser.feed(chunk)
            held += len(chunk)
            for _, element in parser.read_events():
                held, line = 0, element.sourceline
                yield line, _from_element(element)
                element.clear()
                while element.getprevious() is not None and element.getparent() is not None:
                    del element.getparent()[0]
            check_size(source, line, held)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise source.fault(error.lineno, f"is not well-formed XML: {error.msg}") from None


def _from_element(element: etree._Element) -> Entry:
    infobox, wiki_text, facts = "", "", []
    for child in element:
        if child.tag == "facts":
            infobox = child.get("class", "")
            facts += [_fact(fact) for fact in child.iterchildren("fact")]
        elif child.tag == "wiki_text":
            wiki_text = _text(child)
    name = element.get("name") or element.get("wiki_title", "").replace("_", " ")
    entity_type = _entity_type(element.get("type", ""))
    return Entry(
        element.get("id", "").strip(), name.strip(), entity_type, infobox, (), facts, wiki_text
    )


def _fact(element: etree._Element) -> Fact:
    links = [(_text(link), link.get("entity_id", "")) for link in element if link.tag == "link"]
    return Fact(element.get("name", ""), _text(element), links)


def _text(element: etree._Element) -> str:
    return ("".join(element.itertext()) if len(element) else element.text or "").strip()


def _json(source: Source) -> Entries:
    for line, given in json_lines(source):
        fields = {key.lower(): value for key, value in given.items() if value is not None}
        try:
            entry = Entry(
                _string(fields.get("id", ""), "id"),
                _string(fields.get("name", ""), "name"),
                _entity_type(_string(fields.get("type", ""), "type")),
                _string(fields.get("infobox", ""), "infobox"),
                _strings(fields.get("aliases", []), "aliases"),
                _json_facts(fields.get("facts", {})),
                _string(fields.get("wiki_text", fields.get("text", "")), "wiki_text"),
            )
        except ValueError as error:
            raise source.fault(line, str(error)) from None
        yield line, entry


def _json_facts(facts: Any) -> list[Fact]:
    if not isinstance(facts, dict):
        raise ValueError('"facts" must be an object, from each field to its value or values')
    return [
        Fact(_string(field, "facts"), "\n".join(_strings(values, field)))
        for field, values in facts.items()
        if values is not None
    ]


def _strings(values: Any, key: str) -> list[str]:
    return [_string(value, key) for value in (values if isinstance(values, list) else [values])]


def _string(value: Any, key: str) -> str:
    if isinstance(value, dict | list | None):
        raise ValueError(f'"{key[:60]}" must be a string')
    if "\0" in (text := str(value).strip()):
        raise ValueError(f'"{key[:60]}" holds a NUL character')
    return text
