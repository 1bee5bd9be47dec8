"""Reading a date from running text, with the help of its document's own date."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from annotator.kbp.dates import DATE_FORM, is_normal_date
from search.text import collapse

MONTHS = "january february march april may june july august september october november december"
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
DAYS_AWAY = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1}
HOLIDAYS = {r"new year['’]?s day": "1 january", "christmas day": "25 december"}
STEPS = {"last": -1, "this": 0, "next": 1}

_MONTH_NUMBERS = {"sept": 9} | {
    spelled: number for number, name in enumerate(MONTHS.split(), 1) for spelled in (name, name[:3])
}
_COUNTS = {"a": 1} | {word: number for number, word in enumerate(NUMBERS.split(), 1)}
_YEAR_FIRST = re.compile(r"\b(\d{4})([-/.]?)(\d\d?)\2(\d\d?)(?!\d)")
_YEAR_AND_MONTH = re.compile(r"(\d{4})-(0[1-9]|1[0-2])")
_YEAR_LAST = re.compile(r"\b(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)\b")
_MONTH = re.compile(rf"\b({'|'.join(_MONTH_NUMBERS)})\b")
_DAY = re.compile(r"(?<!['’])\b(\d\d?)(?:st|nd|rd|th)?\b")
_YEAR = re.compile(r"\b(\d{4})('?s)?\b")
_SHORT_YEAR = re.compile(r"['’](\d\d)\b")
_AGO = re.compile(rf"\b(\d{{1,3}}|{'|'.join(_COUNTS)}) (day|month|year)s? ago\b")
_STEP = re.compile(r"\b(last|this|next) (month|year)\b")


class Dated(NamedTuple):
    text: str
    uses_document_date: bool


def normalise_date(text: str, written: date | None, is_news: bool = True) -> Dated | None:
    """The date that `text` names in a document written on that day, or None if it is unclear.

    An event that `is_news`, unlike a birth, is taken to be recent if its year is not given.
    """
    if DATE_FORM.fullmatch(text.upper()):
        found: Dated | None = Dated(text.upper(), False)
    else:
        words = collapse(text.lower())
        for holiday, day in HOLIDAYS.items():
            words = re.sub(holiday, day, words)
        try:
            found = _in_digits(words, written) or _in_words(words, written, is_news)
        except (OverflowError, ValueError):
            return None
    return found if found and is_normal_date(found.text) else None


def _write(year: int | str | None, month: int | None = None, day: int | None = None) -> str:
    return f"{year or 'XXXX':0>4}-{month or 'XX':0>2}-{day or 'XX':0>2}"


def _full_year(digits: str, written: date | None) -> int | str:
    if len(digits) == 4:
        return int(digits)
    return written.year - (written.year - int(digits)) % 100 if written else f"XX{digits}"


def _in_digits(words: str, written: date | None) -> Dated | None:
    if (match := _YEAR_FIRST.search(words)) and (match[2] or len(match[0]) == 8):
        return Dated(_write(match[1], int(match[3]), int(match[4])), False)
    if match := _YEAR_AND_MONTH.fullmatch(words):
        return Dated(_write(match[1], int(match[2])), False)
    if match := _YEAR_LAST.search(words):
        month, day = int(match[1]), int(match[3])
        if month > 12 or match[2] == ".":
            month, day = day, month
        return Dated(_write(_full_year(match[4], written), month, day), False)
    return None


def _in_words(words: str, written: date | None, is_news: bool) -> Dated | None:
    year: int | str | None = None
    if match := _YEAR.search(words):
        year = re.sub("00$", "XX", match[1])[:3] + "X" if match[2] else match[1]
    elif match := _SHORT_YEAR.search(words):
        year = _full_year(match[1], written)
    named = _MONTH.search(words)
    month = _MONTH_NUMBERS[named[1]] if named else None
    numbered = _DAY.search(words) if month else None
    day = int(numbered[1]) if numbered else None
    if year or not written or (month and not is_news):
        return Dated(_write(year, month, day), False)
    if month:
        return Dated(_write(_year_of(month, day, words, written), month, day), True)
    relative = _counted_from(written, words)
    return Dated(relative, True) if relative else None


def _year_of(month: int, day: int | None, words: str, written: date) -> int:
    """News is reported after the event, unless the text says otherwise."""
    if (step := _STEP.search(words)) and step[2] == "year":
        return written.year + STEPS[step[1]]
    if "next" in words.split():
        return written.year + (month <= written.month)
    if "last" in words.split() and not day:
        return written.year - (month >= written.month)
    return written.year - ((month, day or 0) > (written.month, written.day))


def _counted_from(written: date, words: str) -> str | None:
    if match := _AGO.search(words):
        return _moved(written, -(_COUNTS.get(match[1]) or int(match[1])), match[2])
    if match := _STEP.search(words):
        return _moved(written, STEPS[match[1]], match[2])
    for phrase, days in DAYS_AWAY.items():
        if phrase in words:
            return _moved(written, days, "day")
    for number, weekday in enumerate(WEEKDAYS.split()):
        if weekday in words:
            back = (written.weekday() - number) % 7
            if "next" in words.split():
                return _moved(written, 7 - back, "day")
            return _moved(written, -(back or 7 * ("last" in words.split())), "day")
    return None


def _moved(written: date, steps: int, unit: str) -> str:
    if unit == "day":
        return (written + timedelta(days=steps)).isoformat()
    if unit == "year":
        return _write(written.year + steps)
    year, month = divmod(written.year * 12 + written.month - 1 + steps, 12)
    return _write(year, month + 1)
