from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command

from core.commands import DatabaseCommand
from keywright.backups.restoring import restore_backup


class Command(DatabaseCommand):
    help = "Load a backup into an empty database, and rebuild the search indexes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with self.progress() as progress:
            rows = restore_backup(file, progress)
        call_command("rebuild_index", stdout=self.stderr)
        self.stdout.write(f"Restored {rows:,} rows from {file}.")
