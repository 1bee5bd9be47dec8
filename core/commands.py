"""What every management command shares: clean errors, JSON output, progress, the database."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any

import orjson
from django.core.management.base import BaseCommand, CommandError

from core.database import prepare_database
from core.faults import Fault, Refused
from core.outages import outage_behind
from core.progress import Progress


class FileCommand(BaseCommand):
    """A command that works on files alone."""

    # The checks import every page, which would double the start-up time.
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            self.prepare()
            return super().execute(*args, **options)
        except Refused as refusal:
            raise CommandError(refusal) from refusal
        except BrokenPipeError:
            # As after `| head`. Python would fail again when it flushes the stream at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except Exception as error:
            if outage := outage_behind(error):
                raise CommandError(outage) from error
            if isinstance(error, OSError) and error.filename:
                raise CommandError(f"{error.filename}: {error.strerror}") from error
            raise

    def prepare(self) -> None:
        """Runs before `handle`."""

    def write_json(self, result: object) -> None:
        self.stdout.write(orjson.dumps(result, option=orjson.OPT_INDENT_2).decode())

    def write_table(self, rows: Sequence[Sequence[str]]) -> None:
        """Names on the left, and figures in right-aligned columns."""
        widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
        for name, *figures in rows:
            cells = (
                figure.rjust(width) for figure, width in zip(figures, widths[1:], strict=False)
            )
            self.stdout.write("  ".join([name.ljust(widths[0]), *cells]))

    def warn(self, warnings: Iterable[Fault | str]) -> None:
        for warning in warnings:
            self.stderr.write(f"Warning: {warning}", style_func=self.style.WARNING)

    @contextmanager
    def progress(self) -> Iterator[Progress]:
        """A bar on standard error, which appears once the work has taken a second."""
        from tqdm import tqdm

        with tqdm(delay=1, mininterval=0.5, unit="", unit_scale=True, leave=False) as bar:

            def report(done: int, total: int | None, message: str, /) -> None:
                bar.total = total
                bar.set_description_str(message, refresh=False)
                bar.update(done - bar.n)

            yield report


class DatabaseCommand(FileCommand):
    """A command that creates or upgrades the database before it runs."""

    def prepare(self) -> None:
        prepare_database()
