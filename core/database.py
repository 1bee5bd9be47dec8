"""Creating the database, reading it at one moment, and writing many rows to it quickly."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain, islice
from typing import Any, TypeVar

from django.conf import settings
from django.core.management import call_command
from django.db import connection, models, transaction
from django.db.backends.signals import connection_created
from django.db.migrations.executor import MigrationExecutor
from django.db.models.functions import Cast, Substr
from django.dispatch import receiver
from filelock import FileLock

Value = TypeVar("Value")

ROWS_A_STATEMENT = 200


@receiver(connection_created)
def stop_compiling(connection: Any, **_: Any) -> None:
    """PostgreSQL would spend most of a second compiling a query that runs in a fifth of one."""
    if connection.vendor == "postgresql":
        connection.connection.execute("SET jit = off")


def prepare_database() -> None:
    """Create or upgrade the database. Several processes may start at once."""
    settings.KEYWRIGHT_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(settings.KEYWRIGHT_HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def one_moment() -> Iterator[None]:
    """Reads in here all see the same state, and no writer waits for them. Write nothing."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
    else:
        sqlite: Any = connection
        sqlite.ensure_connection()
        usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = usual


def insert_row(model: type[models.Model], **values: Any) -> int:
    """The new row's id, in a fifth of `create`'s time. Columns are as for `insert_rows`."""
    fields: Any = map(model._meta.get_field, values)
    row = [field.get_db_prep_save(values[field.attname], connection) for field in fields]
    with connection.cursor() as cursor:
        statement = _insertion(model, tuple(values), 1)
        if connection.vendor == "postgresql":
            return cursor.execute(f"{statement} RETURNING id", row).fetchone()[0]
        return cursor.execute(statement, row).lastrowid


@cache
def _target(model: type[models.Model], columns: tuple[str, ...]) -> str:
    quote = connection.ops.quote_name
    return f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"


def _insertion(model: type[models.Model], columns: tuple[str, ...], rows: int) -> str:
    marks = f"({', '.join(['%s'] * len(columns))})"
    return f"INSERT INTO {_target(model, columns)} VALUES {', '.join([marks] * rows)}"


def insert_rows(
    model: type[models.Model], columns: tuple[str, ...], rows: Iterable[Sequence[Any]]
) -> None:
    """Insert tuples without building a model for each, which is most of `bulk_create`'s time.

    Values go to the driver as they are. Columns left out need a `db_default` or must be nullable.
    """
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            statement = f"COPY {_target(model, columns)} FROM STDIN"
            with connection.wrap_database_errors, cursor.copy(statement) as copy:
                for row in rows:
                    copy.write_row(row)
            refresh_statistics(model, cursor.rowcount)
        else:
            # SQLite notes the last id after each statement, which costs as much as a row.
            for batch in in_batches(rows, ROWS_A_STATEMENT):
                cursor.execute(_insertion(model, columns, len(batch)), [*chain(*batch)])


def update_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Each row is the columns' new values and then the id. `bulk_update` takes quadratic time."""
    quote = connection.ops.quote_name
    changes = ", ".join(f"{quote(column)} = %s" for column in columns)
    with connection.cursor() as cursor:
        statement = f"UPDATE {quote(model._meta.db_table)} SET {changes} WHERE id = %s"
        cursor.executemany(statement, list(rows))
        refresh_statistics(model, cursor.rowcount)


def refresh_statistics(model: type[models.Model], written: int) -> None:
    """After many rows, or PostgreSQL plans for the table as it was, and a join takes minutes."""
    if connection.vendor == "postgresql" and written > 1000:
        with connection.cursor() as cursor:
            table = connection.ops.quote_name(model._meta.db_table)
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {table}")


def day_of(field: str) -> Substr:
    """A time's ISO date as text, since building a datetime for each row takes most of the time."""
    return Substr(Cast(field, models.TextField()), 1, 10)


def in_batches(values: Iterable[Value], size: int = 1000) -> Iterator[list[Value]]:
    """For `__in` filters. SQLite limits a statement's parameters, and keeps long ones in memory."""
    remaining = iter(values)
    while batch := list(islice(remaining, size)):
        yield batch
