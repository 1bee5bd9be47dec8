from typing import Any

from django.core.management.base import CommandParser

from core.commands import DatabaseCommand
from search.corpus.documents import get_corpus
from search.corpus.indexing import rebuild_index
from search.corpus.models import Corpus


class Command(DatabaseCommand):
    help = "Build the search index again from the database. Search keeps working meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--corpus", help="default: every corpus")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["corpus"]
        for corpus in [get_corpus(name)] if name else list(Corpus.objects.order_by("name")):
            with self.progress() as progress:
                count = rebuild_index(corpus, progress)
            self.stdout.write(f"Rebuilt the index of {corpus.name}. Documents: {count:,}.")
