"""The form of a date filler: yyyy-mm-dd, with X for each digit that is unknown."""

import re
from datetime import date

DATE_FORM = re.compile(r"([0-9X]{4})-([0-9]{2}|XX)-([0-9]{2}|XX)")


def is_normal_date(text: str) -> bool:
    if not (match := DATE_FORM.fullmatch(text)) or text == "XXXX-XX-XX":
        return False
    year, month, day = match.groups()
    try:
        # What is unknown is taken at its most lenient: a leap year, a month of 31 days.
        date(2000 if "X" in year else int(year), *(int(p.replace("XX", "1")) for p in (month, day)))
    except ValueError:
        return False
    return True
