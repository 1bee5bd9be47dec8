"""A document on its way into a corpus, and what its id and markup say about it."""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from search.text.markup import DOCUMENT_START, is_marked_up

MAX_DOCID = 200
MAX_GENRE = 50

_HEAD = 2000
_ID_ATTRIBUTE = re.compile(r"""\s(?:doc)?id\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.I)
_ID_ELEMENT = re.compile(r"<(?:DOCID|DOCNO)>([^<]*)", re.I)
# Runs and keys separate ids with tabs and commas.
_BAD_IN_ID = re.compile(r"[\x00-\x1f\x7f-\x9f,\ud800-\udfff]")
_DATE_IN_ID = re.compile(r"(?<![0-9])((?:19|20)[0-9]{2})([01][0-9])([0-3][0-9])(?=[._]|$)")
_DATE_IN_MARKUP = re.compile(
    r'(?:<DATE_?TIME>|<POSTDATE>|datetime=")\s*([0-9]{4})-([0-9]{2})-([0-9]{2})', re.I
)
_GENRE_IN_ID = re.compile(
    r"(?P<forum>[-_]DF[-_])|(?P<web>-(?:NG|WL)-)|(?P<newswire>^[A-Z]{3}_[A-Z]{3}_[0-9]{8}\.)"
)
_GENRE_IN_MARKUP = re.compile(r"(?P<forum><post\s)|(?P<web><POST>)")


class Record(NamedTuple):
    docid: str
    raw: str
    genre: str
    date: date | None
    title: str = ""


def described(docid: str, raw: str) -> Record:
    """A record with the genre and date that LDC's conventions give it."""
    head = raw[:_HEAD] if is_marked_up(raw) else ""
    return Record(docid, raw, genre_of(docid, head), _date(docid, head))


def docid_in(raw: str) -> str:
    opening = DOCUMENT_START.match(raw)
    found = (opening and _ID_ATTRIBUTE.search(opening[0])) or _ID_ELEMENT.search(raw, 0, _HEAD)
    return "".join(found.groups("")).strip() if found else ""


def flaw(record: Record) -> str | None:
    """Why the record cannot be stored, if it cannot."""
    if not record.docid:
        return "the document has no id"
    if len(record.docid) > MAX_DOCID:
        return f"the id is longer than {MAX_DOCID} characters"
    if _BAD_IN_ID.search(record.docid):
        return f"the id {record.docid!r} has a comma or a control character, which runs cannot cite"
    if len(record.genre) > MAX_GENRE:
        return f"the genre is longer than {MAX_GENRE} characters"
    if "\0" in record.raw or "\0" in record.title + record.genre:
        return f"document {record.docid} has a NUL character"
    return None


def genre_of(docid: str, head: str = "") -> str:
    """By the first markup or, failing that, the id. Empty if neither tells."""
    if found := _GENRE_IN_MARKUP.search(head) or _GENRE_IN_ID.search(docid):
        return str(found.lastgroup)
    return "newswire" if head else ""


def _date(docid: str, head: str) -> date | None:
    for found in (_DATE_IN_MARKUP.search(head), _DATE_IN_ID.search(docid)):
        if found:
            with suppress(ValueError):
                return date(*map(int, found.groups()))
    return None
