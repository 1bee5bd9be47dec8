from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from core.commands import DatabaseCommand
from keywright.backups.writing import write_backup


class Command(DatabaseCommand):
    help = "Write everything to one file. People can keep working meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with self.progress() as progress:
            rows = write_backup(file, progress)
        self.stdout.write(f"Wrote {rows:,} rows to {file}.")
