"""How each benchmark starts."""

import os
from argparse import ArgumentParser
from pathlib import Path

import django


def parser_with_data(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    return parser


def open_home(home: Path, database: str = "", *, migrate: bool = True) -> None:
    """Set Django up in this process, away from any database and broker that the user has set."""
    os.environ.update(
        KEYWRIGHT_HOME=str(home),
        DATABASE_URL=database,
        REDIS_URL="",
        DJANGO_SETTINGS_MODULE="keywright.settings",
    )
    django.setup()
    if migrate:
        from core.database import prepare_database

        prepare_database()
