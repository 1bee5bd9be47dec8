"""Loading a backup into an empty database, of either kind."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson
from django.core.management.color import no_style
from django.db import IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from annotator.campaigns.models import Campaign
from core.database import in_batches, insert_rows, prepare_database
from core.faults import BadInput, Fault, Refused
from core.progress import Progress
from keywright.backups.archive import MANIFEST, Table, tables_at
from search.corpus.models import Corpus
from search.kb.models import KnowledgeBase

# The kinds of field whose values are not the same in JSON and in the database's driver.
CONVERTED = (models.DateField, models.UUIDField, models.JSONField, models.BinaryField)
DAMAGE = (zipfile.BadZipFile, zlib.error, IsADirectoryError, KeyError, ValueError, IntegrityError)


def restore_backup(path: Path, progress: Progress) -> int:
    """Returns the number of rows. All of them are loaded, or none."""
    if any(model.objects.exists() for model in (Campaign, Corpus, KnowledgeBase)):
        raise Refused(
            "This database holds work, and a restore would replace it. "
            "Restore into a new KEYWRIGHT_HOME or an empty database."
        )
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = orjson.loads(archive.read(MANIFEST))
            load(archive, manifest, progress)
    except FileNotFoundError as error:
        raise BadInput([Fault(str(path), None, "there is no such file")]) from error
    except DAMAGE as error:
        cause = f"is not a whole Keywright backup ({error})"
        raise BadInput([Fault(str(path), None, cause)]) from error
    finally:
        prepare_database()
    return sum(manifest["rows"].values())


def load(archive: zipfile.ZipFile, manifest: dict[str, Any], progress: Progress) -> None:
    migrations = [(app, name) for app, name in manifest["migrations"]]
    executor = MigrationExecutor(connection)
    if not set(migrations) <= set(executor.loader.graph.nodes):
        raise Refused("This backup is from a later release. Upgrade Keywright, then restore it.")
    executor.migrate(migrations)
    tables = tables_at(migrations)
    done, total = 0, sum(manifest["rows"].values())
    # While a reference dangles, SQLite reads a whole table for each new row that could meet it.
    with (
        connection.constraint_checks_disabled(),
        transaction.atomic(),
        connection.cursor() as cursor,
    ):
        # A first start leaves an administrator and its event behind.
        for statement in connection.ops.sql_flush(no_style(), list(tables), allow_cascade=True):
            cursor.execute(statement)
        for name, table in tables.items():
            fields: list[Any] = [
                table._meta.get_field(column) for column in manifest["columns"][name]
            ]
            for batch in in_batches(stored_rows(archive, table, fields), 2000):
                insert_rows(table, tuple(field.column for field in fields), batch)
                done += len(batch)
                progress(done, total, name)
        if done != total:
            raise ValueError(f"it has {done:,} of its {total:,} rows")
        connection.check_constraints(list(tables))
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


def stored_rows(archive: zipfile.ZipFile, table: Table, fields: list[Any]) -> Iterator[list[Any]]:
    converted = [(at, field) for at, field in enumerate(fields) if isinstance(field, CONVERTED)]
    database = transaction.get_connection()
    with archive.open(f"{table._meta.db_table}.jsonl") as member:
        for line in member:
            row = orjson.loads(line)
            for at, field in converted:
                row[at] = field.get_db_prep_save(field.to_python(row[at]), database)
            yield row
