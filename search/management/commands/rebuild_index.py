from typing import Any

from django.core.management.base import CommandParser

from core.commands import DatabaseCommand
from search.corpus.documents import get_corpus
from search.corpus.indexing import rebuild_index
from search.corpus.models import Corpus
from search.kb.indexing import rebuild_kb_index
from search.kb.models import KnowledgeBase


class Command(DatabaseCommand):
    help = "Build the search index again from the database. Search keeps working meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--corpus", help="default: every corpus and knowledge base")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["corpus"]
        for corpus in [get_corpus(name)] if name else list(Corpus.objects.order_by("name")):
            with self.progress() as progress:
                count = rebuild_index(corpus, progress)
            self.stdout.write(f"Rebuilt the index of corpus {corpus.name}. Documents: {count:,}.")
        for kb in [] if name else list(KnowledgeBase.objects.order_by("name")):
            with self.progress() as progress:
                count = rebuild_kb_index(kb, progress)
            self.stdout.write(f"Rebuilt the index of knowledge base {kb.name}. Entries: {count:,}.")
