"""Splitting a file into documents: LDC SGML, JSON Lines or plain text."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from search.corpus.records import Record, described, docid_in
from search.lines import check_size, json_lines, text_chunks
from search.sources import Source, Walk

Records = Iterator[tuple[int, Record]]

_JSON = re.compile(r'\s*\{\s*"')
_SGML = re.compile(r"(?:\A\s*<.*?|^[ \t]*)<doc[\s>]|\A\s*<doc[\s>]", re.I | re.M | re.S)
_OPENING = re.compile(r"<(?P<stray>/)?doc[\s>]", re.I)
_ENDING = re.compile(r"<(?:(?P<closed>/doc\s*>)|doc\s[^<>]*?\bid\s*=|doc>\s*<doc(?:id|no)>)", re.I)
_NOTES = re.compile(r"(?i)(readme|licen[cs]e|copying)(\.|$)")
_ID_KEYS = ("id", "docid", "doc_id", "_id")
_TEXT_KEYS = ("text", "contents", "body")


def reader_for(source: Source) -> Callable[[Source], Records] | None:
    """None for a file that holds no documents, such as the notes beside a corpus."""
    head = source.stream.peek().decode("utf-8-sig", "replace")
    suffix = source.file_name.suffix.lower()
    if not head or (not source.named and _NOTES.match(source.file_name.name)):
        return None
    if suffix in (".jsonl", ".ndjson") or (suffix != ".txt" and _JSON.match(head)):
        return _json
    if suffix != ".md" and (_SGML.search(head) or suffix in (".sgm", ".sgml")):
        return _sgml
    # LDC names files by id, so what follows the last dot is often a number.
    return _plain if suffix in (".txt", ".text") or not suffix[1:].isalpha() else None


def read_documents(paths: Iterable[Path]) -> Iterator[Record]:
    """The documents in files, folders and archives, for callers that have no database."""
    for source in Walk(paths):
        if reader := reader_for(source):
            yield from (record for _, record in reader(source))


def _plain(source: Source) -> Records:
    raw = ""
    for chunk in text_chunks(source):
        raw += chunk
        check_size(source, None, len(raw))
    name = source.file_name
    docid = name.stem if name.suffix.lower() in (".txt", ".text") else name.name
    yield 1, described(docid.replace(",", "_"), raw)


def _sgml(source: Source) -> Records:
    """A document ends with </DOC> or, if that is missing, where the next one opens."""
    text, line, found = "", 1, False
    for chunk in text_chunks(source):
        text += chunk
        position = 0
        while opening := _OPENING.search(text, position):
            line += text.count("\n", position, opening.start())
            position = opening.start()
            if opening["stray"]:
                raise source.fault(line, "this </DOC> has no <DOC> before it")
            ending = _ENDING.search(text, opening.end())
            check_size(source, line, (ending.end() if ending else len(text)) - position)
            if ending is None:
                break
            stop = ending.end() if ending["closed"] else ending.start()
            raw = text[position:stop]
            yield line, described(docid_in(raw), raw)
            line, position, found = line + raw.count("\n"), stop, True
        else:
            # Keep only what could be the first part of the next opening tag.
            kept = max(position, len(text) - len("</doc"))
            line, position = line + text.count("\n", position, kept), kept
        text = text[position:]
    if _OPENING.match(text):
        raise source.fault(line, "the document has no </DOC>. The file may have been cut short.")
    if not found:
        raise source.fault(None, "has no <DOC> element")


def _json(source: Source) -> Records:
    for line, given in json_lines(source):
        fields = {key.lower(): value for key, value in given.items() if value is not None}
        try:
            record = _from_fields(fields)
        except ValueError as error:
            raise source.fault(line, str(error)) from None
        check_size(source, line, len(record.raw) + len(record.title))
        yield line, record


def _from_fields(fields: dict[str, Any]) -> Record:
    docid, raw = _field(fields, _ID_KEYS), _field(fields, _TEXT_KEYS)
    if docid is None or raw is None:
        raise ValueError(f'the object has no "{"id" if docid is None else "text"}"')
    record = described(docid.strip(), raw)
    day = (_field(fields, ("date",)) or "").strip()
    return record._replace(
        genre=(_field(fields, ("genre",)) or record.genre).strip().lower(),
        date=_read_date(day) if day else record.date,
        title=_field(fields, ("title", "headline")) or "",
    )


def _field(fields: dict[str, Any], keys: tuple[str, ...]) -> str | None:
    for key in keys:
        if key in fields:
            if type(fields[key]) not in (str, int):
                raise ValueError(f'"{key}" must be a string')
            return str(fields[key])
    return None


def _read_date(text: str) -> date:
    with suppress(ValueError):
        return date.fromisoformat(text[:10])
    from dateutil.parser import parse

    # Two readings that fill gaps differently, and order day and month differently unless the year
    # comes first, agree only on a date that is whole and has one meaning.
    with suppress(ValueError, OverflowError):
        day_first = not text[:4].isdigit()
        one = parse(text[:60], default=datetime(2000, 1, 1, tzinfo=UTC), ignoretz=True)
        other = parse(
            text[:60], default=datetime(2004, 3, 3, tzinfo=UTC), ignoretz=True, dayfirst=day_first
        )
        if one.date() == other.date():
            return one.date()
    raise ValueError(f"the date {text[:40]!r} is unclear. Write it as YYYY-MM-DD.")
