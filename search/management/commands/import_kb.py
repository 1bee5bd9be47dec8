from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from core.commands import DatabaseCommand
from search.kb.importing import import_kb, named_kb
from search.kb.models import DEFAULT_KB


class Command(DatabaseCommand):
    help = "Import a knowledge base from TAC KB XML or JSON Lines, and index its names."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="files or folders")
        parser.add_argument("--kb", default=DEFAULT_KB, metavar="NAME", help="default: %(default)s")

    def handle(self, *args: Any, **options: Any) -> None:
        with self.progress() as progress:
            imported = import_kb(named_kb(options["kb"]), options["paths"], progress)
        self.warn(imported.warnings)
        self.stdout.write(str(imported))
