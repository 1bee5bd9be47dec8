"""Reading one clause of a query: a word, a phrase or a filter."""

import calendar
import re
from datetime import date
from itertools import pairwise

from search.engine.query import All, BadQuery, Dated, Docid, Fuzzy, Genre, Near, Phrase, Query
from search.engine.words import words_of

MAX_LENGTH = 2000
MAX_GAP = 50
MAX_NEAR_WORDS = 10
MAX_EDITS = 2
MIN_PREFIX = 2

_QUOTES = '"“”„«»'
CLAUSE = (
    rf"(?P<field>(?i:genre|date|docid)):\s*"
    rf"(?:[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)[{_QUOTES}]|(?P<value>\[[^\]]*\]|[^\s()]*))"
    rf"|[{_QUOTES}](?P<phrase>[^{_QUOTES}]*)(?P<closed>[{_QUOTES}])?(?P<modifier>[~*][^\s()]*)?"
    rf"|(?P<word>[^\s(){_QUOTES}]+)"
)
_DATE = re.compile(r"([0-9]{4})(?:[-/]?([0-9]{1,2})(?:[-/]?([0-9]{1,2}))?)?")


def read_clause(match: re.Match[str]) -> Query | None:
    """What a match of `CLAUSE` asks for. None for bare punctuation, which ranked search ignores."""
    if match["field"]:
        return _filter(match)
    return _word(match) if match["word"] else _phrase(match)


def _word(match: re.Match[str]) -> Query | None:
    text, tilde, edits = match["word"].partition("~")
    if not tilde or not words_of(text) or text.endswith("/"):
        return _words(match["word"], match.string, match.start())
    place = match.start() + len(text)
    if edits not in ("", *map(str, range(1, MAX_EDITS + 1))):
        raise BadQuery(match.string, place, f"After a word, ~ allows 1 to {MAX_EDITS} edits")
    word, *others = words_of(text)
    if others or "*" in text:
        raise BadQuery(match.string, place, "~ applies to one whole word, with no punctuation")
    return Fuzzy(word, int(edits or 1))


def _words(text: str, query: str, place: int) -> Phrase | None:
    stem, star, rest = text.partition("*")
    words = words_of(stem)
    if star and (rest.strip() or not words or len(words[-1]) < MIN_PREFIX):
        cause = f"* goes at the end of a word or phrase, after at least {MIN_PREFIX} letters"
        raise BadQuery(query, place + len(stem), cause)
    return Phrase(words, bool(star)) if words else None


def _phrase(match: re.Match[str]) -> Query:
    query, modifier = match.string, match["modifier"] or ""
    if not match["closed"]:
        raise BadQuery(query, match.start(), "This quotation mark is never closed")
    phrase = _words(match["phrase"], query, match.start("phrase"))
    if phrase is None:
        cause = "These quotation marks hold no words. Use exact search for punctuation"
        raise BadQuery(query, match.start(), cause)
    if not modifier:
        return phrase
    place = match.start("modifier")
    if not re.fullmatch("~[0-9]{1,3}", modifier) or int(modifier[1:]) > MAX_GAP:
        cause = f"Only ~ and a number of words, up to {MAX_GAP}, can follow a phrase"
        raise BadQuery(query, place, cause)
    if phrase.prefix or not 2 <= len(phrase.words) <= MAX_NEAR_WORDS:
        raise BadQuery(query, place, f"~ after a phrase needs 2 to {MAX_NEAR_WORDS} whole words")
    return All(tuple(Near(*pair, int(modifier[1:])) for pair in pairwise(phrase.words)))


def _filter(match: re.Match[str]) -> Query:
    field, value = match["field"].lower(), match["quoted"] or match["value"]
    if not value:
        raise BadQuery(match.string, match.start(), f"{field}: needs a value")
    if field == "genre":
        return Genre(value)
    if field == "docid":
        return Docid(value)
    try:
        return _dated(value)
    except ValueError:
        cause = "Write a date as 2009, 2009-05 or 2009-05-31, and a range as 2008..2009-06"
        raise BadQuery(match.string, match.end("field") + 1, cause) from None


def _dated(value: str) -> Dated:
    ends = [end.strip() for end in re.split(r"(?i)\.\.|to", value.strip("[]"), maxsplit=1)]
    since = _period(ends[0])[0] if ends[0] else date.min
    until = _period(ends[-1])[1] if ends[-1] else date.max
    if since > until or not any(ends):
        raise ValueError(value)
    return Dated(since, until)


def _period(text: str) -> tuple[date, date]:
    match = _DATE.fullmatch(text)
    if match is None:
        raise ValueError(text)
    year, month, day = match.groups()
    first = date(int(year), int(month or 1), int(day or 1))
    last_month = int(month or 12)
    last_day = int(day or calendar.monthrange(first.year, last_month)[1])
    return first, date(first.year, last_month, last_day)
