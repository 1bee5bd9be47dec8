"""How fast work is going, and when it will end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

WINDOW = timedelta(days=14)
DAY = timedelta(days=1)
# Further off than this, a date would say nothing but that the work has stalled.
LONGEST_FORECAST_DAYS = 3650


@dataclass(frozen=True)
class Pace:
    """`a_day` is over the last two weeks, days off included. With no work in them it is null."""

    done: int
    left: int
    a_day: float | None
    finish: date | None


def pace_of(
    recent: Sequence[datetime], done: int, left: int, now: datetime, *, began: datetime | None
) -> Pace:
    """`recent` holds the time of each piece of work. Those before the window are ignored."""
    return pace_at(sum(at > now - WINDOW for at in recent), done, left, now, began=began)


def pace_at(count: int, done: int, left: int, now: datetime, *, began: datetime | None) -> Pace:
    """`count` pieces of work fall in the window."""
    if not count or not began:
        return Pace(done, left, None, None)
    a_day = count / (max(min(now - began, WINDOW), DAY) / DAY)
    days = left / a_day
    finish = (now + days * DAY).date() if 0 < days < LONGEST_FORECAST_DAYS else None
    return Pace(done, left, a_day, finish)


def by_day(counts: Mapping[str, int], now: datetime) -> dict[date, int]:
    """Each day of the window, the earliest first. `counts` are by ISO date."""
    days = ((now - back * DAY).date() for back in reversed(range(WINDOW.days)))
    return {day: counts.get(day.isoformat(), 0) for day in days}
