"""The backup format: a zip of one JSON Lines file a table, which either database can load.

The manifest names the migrations that the rows follow, so that a later release can load them as
they were and then upgrade them.
"""

import base64
from collections.abc import Iterable

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

MANIFEST = "keywright.json"
APPS = ("core", "search", "annotator", "assessment")
# Which workers were alive says nothing about the machine that restores.
LEFT_OUT = ("core_worker",)

Table = type[models.Model]
Migration = tuple[str, str]


def tables_at(migrations: Iterable[Migration]) -> dict[str, Table]:
    state = MigrationLoader(connection).project_state(list(migrations))
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.app_label in APPS and model._meta.db_table not in LEFT_OUT
    }


def columns_of(table: Table) -> list[str]:
    return [field.attname for field in table._meta.concrete_fields]


def as_base64(value: bytes | memoryview) -> str:
    return base64.b64encode(value).decode()
