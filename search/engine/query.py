"""What a query means, apart from how it is typed and how it is run."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from core.faults import Refused


class BadQuery(Refused):
    """A query that cannot be read. `position` counts code points from 0."""

    def __init__(self, query: str, position: int, cause: str) -> None:
        self.query, self.position, self.cause = query, position, cause
        super().__init__(f"{cause} (at character {position + 1} of the query)")


@dataclass(frozen=True)
class Phrase:
    """One folded word, or several in a row. With `prefix`, the last may go on."""

    words: tuple[str, ...]
    prefix: bool = False


@dataclass(frozen=True)
class Near:
    """Two words in either order, with at most `gap` words between them."""

    first: str
    second: str
    gap: int


@dataclass(frozen=True)
class Fuzzy:
    word: str
    edits: int


@dataclass(frozen=True)
class Exact:
    """A string as typed, with single spaces."""

    text: str


@dataclass(frozen=True)
class Genre:
    name: str


@dataclass(frozen=True)
class Dated:
    since: date
    until: date


@dataclass(frozen=True)
class Docid:
    """An id, in which `*` stands for any characters."""

    pattern: str


@dataclass(frozen=True)
class All:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class Not:
    part: "Query"


Term = Phrase | Near | Fuzzy | Exact
Query = Term | Genre | Dated | Docid | All | AnyOf | Not


def wanted_terms(query: Query, negated: bool = False) -> Iterator[Term]:
    """The terms whose presence counts for a document: those to highlight."""
    if isinstance(query, All | AnyOf):
        for part in query.parts:
            yield from wanted_terms(part, negated)
    elif isinstance(query, Not):
        yield from wanted_terms(query.part, not negated)
    elif isinstance(query, Term) and not negated:
        yield query
