"""Taking a backup while people work."""

import os
import tempfile
import zipfile
from pathlib import Path

import orjson
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from core.database import in_batches, one_moment
from core.faults import Refused
from core.progress import Progress
from keywright.backups.archive import APPS, MANIFEST, Table, as_base64, columns_of, tables_at


def write_backup(path: Path, progress: Progress) -> int:
    """Returns the number of rows. An earlier backup at `path` stays until this one is whole."""
    if path.exists() and not is_replaceable(path):
        raise Refused(f"{path} exists and is not a Keywright backup. Choose another name.")
    if not os.access(path.parent, os.W_OK):
        raise Refused(f"{path}: its folder does not exist or cannot be written.")
    migrations = [
        node for node in MigrationLoader(connection).graph.leaf_nodes() if node[0] in APPS
    ]
    tables = tables_at(migrations)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with (
                zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
                one_moment(),
            ):
                rows = {name: dump(table, archive, progress) for name, table in tables.items()}
                columns = {name: columns_of(table) for name, table in tables.items()}
                manifest = {"migrations": migrations, "columns": columns, "rows": rows}
                archive.writestr(MANIFEST, orjson.dumps(manifest))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return sum(rows.values())


def is_replaceable(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return path.is_file() and not path.stat().st_size
    return zipfile.Path(path, MANIFEST).exists()


def dump(table: Table, archive: zipfile.ZipFile, progress: Progress) -> int:
    name = table._meta.db_table
    rows = table._base_manager.order_by("pk").values_list(*columns_of(table))
    written = 0
    with archive.open(f"{name}.jsonl", "w", force_zip64=True) as member:
        for batch in in_batches(rows.iterator(chunk_size=500), 500):
            member.write(b"".join(orjson.dumps(row, default=as_base64) + b"\n" for row in batch))
            written += len(batch)
            progress(written, None, name)
    return written
