"""Long lists, a page at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core.paginator import Paginator

Row = TypeVar("Row")
PAGE_SIZE = 50


@dataclass(frozen=True)
class Paged(Generic[Row]):
    rows: list[Row]
    total: int
    page: int
    pages: int


def paged(
    source: Any, page: int, as_row: Callable[[Any], Row] = lambda row: row, size: int = PAGE_SIZE
) -> Paged[Row]:
    """A page of an ordered queryset or of a list. A number past the end gives the last page."""
    paginator = Paginator(source, size)
    chosen = paginator.get_page(page)
    rows = [as_row(entry) for entry in chosen]
    return Paged(rows, paginator.count, chosen.number, paginator.num_pages)
