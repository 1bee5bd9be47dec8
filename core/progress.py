"""How long work reports on itself, to a terminal or to a page."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, done: int, total: int | None, message: str, /) -> None:
        """Cheap to call often. Call it outside transactions, so that pages can see it."""


def silent(done: int, total: int | None, message: str, /) -> None:
    """For callers that nobody watches."""
