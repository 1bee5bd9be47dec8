"""Errors meant for people. Commands print them and the API returns them, with no traceback."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    """Something wrong in a file. `line` is None when the fault is the whole file's."""

    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.cause}"


class Refused(Exception):
    """A request that cannot be met. The message says why, and what to do instead."""


class Missing(Refused):
    """The thing asked for does not exist, or the person may not know that it does."""


class Forbidden(Refused):
    """The person's role does not allow this."""


class Conflict(Refused):
    """The state has moved on since the person last saw it."""


class NotNow(Conflict):
    """The same request will be taken once the state is back, so a desk keeps it and retries."""


class Unavailable(Refused):
    """The server cannot store anything just now. The same request may work later."""

    def __init__(self, cause: str, advice: str = "", effect: str = "this was not saved") -> None:
        self.cause, self.advice = cause, advice
        super().__init__(f"{cause}, so {effect}. {advice}".strip())


class BadInput(Refused):
    """Every fault found in the files given."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        super().__init__("\n".join(map(str, self.faults)))
