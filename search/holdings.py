"""What a corpus and a knowledge base have in common: a name, an index folder, files read in."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar
from uuid import UUID

from django.conf import settings
from filelock import FileLock

from core.faults import BadInput, Fault, Refused, Unavailable
from core.outages import outage_behind
from core.progress import Progress

if TYPE_CHECKING:
    from search.sources import Source

MAX_NAME = 100
MAX_FAULTS = 20
_RECORDS_PER_REPORT = 200

Record = TypeVar("Record")
Reader = Callable[["Source"], Iterable[tuple[int | None, Record]]]


class Holding(Protocol):
    @property
    def index_key(self) -> UUID: ...


def check_holding_name(name: str, what: str) -> None:
    if not name.strip() or len(name) > MAX_NAME or not name.isprintable():
        raise Refused(f"A {what} needs a name of 1 to {MAX_NAME} characters.")


def index_folder(holding: Holding) -> Path:
    return settings.KEYWRIGHT_HOME / "indexes" / holding.index_key.hex


def index_lock(holding: Holding) -> FileLock:
    """One import or rebuild at a time, so that rows appear in the order of their keys.

    The holder may take it again.
    """
    index_folder(holding).mkdir(parents=True, exist_ok=True)
    return FileLock(index_folder(holding) / "lock", is_singleton=True)


@dataclass
class Import:
    added: int = 0
    skipped_files: int = 0
    warnings: list[Fault] = field(default_factory=list)

    def read(
        self,
        paths: list[Path],
        reader_for: Callable[["Source"], Reader[Record] | None],
        nothing: str,
        progress: Progress,
    ) -> Iterator[tuple[Record, str, int | None]]:
        """Each record with its file and line. `nothing` is said of a file that holds none."""
        from search.sources import Walk

        walk, count = Walk(paths), 0
        for source in walk:
            if reader := reader_for(source):
                for line, record in reader(source):
                    if count % _RECORDS_PER_REPORT == 0:
                        progress(walk.done, walk.total, "Checking files")
                    count += 1
                    yield record, source.name, line
            elif source.named:
                raise source.fault(None, nothing)
            else:
                self.skipped_files += 1
                if len(self.warnings) < MAX_FAULTS:
                    self.warnings.append(Fault(source.name, None, f"skipped: it {nothing}"))
        if not count:
            raise BadInput(Fault(str(path), None, nothing) for path in paths)


@contextmanager
def storing(stored: Callable[[], str]) -> Iterator[None]:
    """An import commits as it goes, so an outage must not be reported as having changed nothing."""
    try:
        yield
    except Exception as error:
        if not (outage := outage_behind(error)):
            raise
        advice = f"{outage.advice} Import the same files again to finish.".strip()
        effect = f"the import stopped, having stored {stored()}"
        raise Unavailable(outage.cause, advice, effect) from error
