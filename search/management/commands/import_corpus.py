from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from core.commands import DatabaseCommand
from search.corpus.documents import new_or_existing_corpus
from search.corpus.importing import import_corpus
from search.corpus.models import DEFAULT_CORPUS


class Command(DatabaseCommand):
    help = "Import documents from LDC SGML, JSON Lines or plain text, and index them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "paths", nargs="+", type=Path, metavar="PATH", help="files, folders, zip or tar"
        )
        parser.add_argument("--corpus", default=DEFAULT_CORPUS, help="default: %(default)s")

    def handle(self, *args: Any, **options: Any) -> None:
        with new_or_existing_corpus(options["corpus"]) as corpus, self.progress() as progress:
            imported = import_corpus(corpus, options["paths"], progress)
        self.warn(imported.warnings)
        self.stdout.write(str(imported))
