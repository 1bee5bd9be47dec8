"""Where the text lies in LDC's SGML.

An XML or HTML parser cannot do this: many real documents are not well-formed, and the parsers
that forgive them report no character offsets.
"""

import re
from typing import Literal, NamedTuple

Kind = Literal["headline", "dateline", "byline", "paragraph"]

DOCUMENT_START = re.compile(r"<doc(?=[\s>])[^<>]*>", re.IGNORECASE)
MAX_QUOTE_DEPTH = 4

_ATTRIBUTES = r"""(?:\s++[\w:.-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))*+\s*+/?>"""
_INLINE_NAMES = r"(?i:a|b|i|u|s|em|strong|span|font|small|big|sub|sup|code|tt)\b"
INLINE_TAG = rf"</?{_INLINE_NAMES}{_ATTRIBUTES}"

_TAG = re.compile(
    # Newsgroup posts keep the message that they answer in an attribute.
    r'<(?:QUOTE\s+PREVIOUSPOST="(?P<quoted>(?:[^"<]++|"(?!>)|<(?!/?POST|QUOTE))*+)(?:">)?'
    rf"|(?!/?{_INLINE_NAMES})(?P<name>/?[A-Za-z][\w:-]*+){_ATTRIBUTES}"
    r"|!--[^<]*?-->)"
)
_BYLINE_ATTRIBUTE = re.compile(r'\s(?:author|orig_author|datetime)="([^"]+)"')
_KINDS: dict[str, Kind | None] = {
    "headline": "headline",
    "title": "headline",
    "dateline": "dateline",
    "datetime": "dateline",
    "date_time": "dateline",
    "poster": "byline",
    "postdate": "byline",
    "speaker": "byline",
    "docid": None,
    "docno": None,
    "doctype": None,
}


class Stretch(NamedTuple):
    """`raw[start:stop]` holds text, entities and inline tags. `depth` counts quotes around it."""

    start: int
    stop: int
    kind: Kind
    depth: int


def is_marked_up(raw: str) -> bool:
    return DOCUMENT_START.match(raw) is not None


def stretches(raw: str) -> list[Stretch]:
    """The parts of a document that are shown, in order."""
    if not is_marked_up(raw):
        return [Stretch(0, len(raw), "paragraph", 0)]
    found: list[Stretch] = []
    kind: Kind | None = "paragraph"
    position = depth = 0
    for tag in _TAG.finditer(raw):
        start, stop = tag.span()
        if kind and raw[position:start].strip():
            found.append(Stretch(position, start, kind, depth))
        position = stop
        name = (tag["name"] or "").lower()
        # Any tag ends a headline or a hidden field, so an unclosed one cannot swallow the story.
        kind = _KINDS.get(name, "paragraph")
        if name in ("post", "quote"):
            depth = min(depth + 1, MAX_QUOTE_DEPTH) if name == "quote" else 0
            for value in _BYLINE_ATTRIBUTE.finditer(raw, start, stop):
                found.append(Stretch(*value.span(1), "byline", depth))
        elif name in ("/post", "/quote"):
            depth = max(depth - 1, 0) if name == "/quote" else 0
        elif tag["quoted"]:
            found.append(Stretch(*tag.span("quoted"), "paragraph", 1))
    if kind and raw[position:].strip():
        found.append(Stretch(position, len(raw), kind, depth))
    return found
