"""A kit's clock, as a pure function of the time passed in."""

from dataclasses import dataclass, replace
from datetime import datetime

# The clock runs on for this long after a heartbeat, and then stops by itself.
LAPSE_SECONDS = 30.0


@dataclass(frozen=True)
class Timer:
    """`used` is the working time up to `beat`, the last heartbeat. A stopped clock has none."""

    budget: float
    used: float = 0.0
    beat: datetime | None = None

    def silence(self, now: datetime) -> float:
        """Seconds since the last heartbeat. Hosts' clocks differ, so `now` may lie before it."""
        return max((now - self.beat).total_seconds(), 0.0) if self.beat else 0.0

    def used_at(self, now: datetime) -> float:
        return min(self.used + min(self.silence(now), LAPSE_SECONDS), self.budget)

    def left_at(self, now: datetime) -> float:
        return self.budget - self.used_at(now)

    def is_ticking(self, now: datetime) -> bool:
        return self.beat is not None and self.silence(now) < LAPSE_SECONDS

    def beaten(self, now: datetime) -> "Timer":
        """Also starts a stopped clock."""
        # A request that was overtaken must not turn the beat back, or its time would count twice.
        # A beat far in the future means that the server's own clock was set back.
        overtaken = self.beat and 0 < (self.beat - now).total_seconds() <= LAPSE_SECONDS
        return self if overtaken else replace(self, used=self.used_at(now), beat=now)

    def stopped(self, now: datetime) -> "Timer":
        return replace(self, used=self.used_at(now), beat=None)
