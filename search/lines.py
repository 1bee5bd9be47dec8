"""Reading a source as UTF-8 text or as JSON Lines, in bounded memory."""

import io
import re
from collections.abc import Iterator
from typing import Any

import orjson

from search.sources import Source

MAX_RECORD = 5_000_000

_CHUNK = 256 * 1024
_ADVICE = "JSON Lines has one object on each line, and nothing else."
# Bytes that are not UTF-8 arrive as lone surrogates, so that their line can be named.
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


def text_chunks(source: Source, newline: str | None = "") -> Iterator[str]:
    """The text exactly as written, line ends included, less a byte order mark.

    With `newline` None, every kind of line end becomes a line feed.
    """
    line = 1
    stream = io.TextIOWrapper(source.stream, "utf-8-sig", "surrogateescape", newline=newline)
    while chunk := stream.read(_CHUNK):
        if ("\0" in chunk or not chunk.isascii()) and (bad := _NOT_TEXT.search(chunk)):
            cause = "has a NUL byte, so it is not" if bad[0] == "\0" else "is not"
            place = line + chunk.count("\n", 0, bad.start())
            raise source.fault(place, f"{cause} UTF-8 text. Save the file as UTF-8.")
        line += chunk.count("\n")
        yield chunk


def check_size(source: Source, line: int | None, size: int) -> None:
    if size > MAX_RECORD:
        raise source.fault(line, f"is over the limit of {MAX_RECORD:,} characters for one record")


def text_lines(source: Source) -> Iterator[tuple[int, str]]:
    number, rest = 1, ""
    for chunk in text_chunks(source, newline=None):
        *lines, rest = (rest + chunk).split("\n")
        yield from enumerate(lines, number)
        number += len(lines)
        check_size(source, number, len(rest))
    yield number, rest


def json_lines(source: Source) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line number. Empty lines are skipped."""
    for number, line in text_lines(source):
        if not line.strip():
            continue
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            cause = f"is not one JSON object: {error.msg} at column {error.colno}. {_ADVICE}"
            raise source.fault(number, cause) from None
        if not isinstance(record, dict):
            raise source.fault(number, f"is not a JSON object. {_ADVICE}")
        yield number, record
