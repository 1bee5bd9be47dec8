import re
from datetime import date
from typing import Any

from django.core.management.base import CommandParser

from core.commands import DatabaseCommand
from core.faults import Refused
from search.corpus.documents import get_corpus
from search.corpus.finding import Results, Search, search_corpus
from search.corpus.indexing import IndexUnavailable, update_index
from search.corpus.models import DEFAULT_CORPUS, Corpus
from search.engine.query import BadQuery

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Command(DatabaseCommand):
    help = "Search a corpus. Spans are offsets into the raw document, with the end included."

    def add_arguments(self, parser: CommandParser) -> None:
        day = date.fromisoformat
        parser.add_argument("query", metavar="QUERY", help='such as: "Ana Ruiz" (born OR birth*)')
        parser.add_argument("--exact", action="store_true", help="find the string as typed")
        parser.add_argument("--limit", type=int, default=10, help="default: %(default)s")
        parser.add_argument("--offset", type=int, default=0, help="hits to skip")
        parser.add_argument("--fold", action="store_true", help="list each story once")
        parser.add_argument("--genre", default="", help="such as newswire, web or forum")
        parser.add_argument("--since", type=day, metavar="YYYY-MM-DD")
        parser.add_argument("--until", type=day, metavar="YYYY-MM-DD")
        parser.add_argument("--docid", default="", help="a document id; * matches anything")
        parser.add_argument("--corpus", default=DEFAULT_CORPUS, help="default: %(default)s")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        search = Search(**{name: options[name] for name in Search.__dataclass_fields__})
        try:
            results = self._search(get_corpus(options["corpus"]), search)
        except BadQuery as error:
            before = error.query[: error.position][-60:]
            line = _CONTROLS.sub(" ", before + error.query[error.position :][:40])
            raise Refused(f"{error}\n  {line}\n  {' ' * len(before)}^") from None
        if results.incomplete:
            self.warn(["Results may be missing: an import is under way, or must be run again."])
        if options["json"]:
            self.write_json(results)
        else:
            self._write_text(results)

    def _search(self, corpus: Corpus, search: Search) -> Results:
        try:
            return search_corpus(corpus, search)
        except IndexUnavailable:
            self.warn(["The search index is missing or out of date. Building it now."])
        with self.progress() as progress:
            update_index(corpus, progress)
        return search_corpus(corpus, search)

    def _write_text(self, results: Results) -> None:
        for hit in results.hits:
            copies = f"(+{hit.copies} with the same text)" if hit.copies else ""
            heading = "  ".join(filter(None, (hit.docid, hit.title, copies)))
            self.stdout.write(self.style.MIGRATE_HEADING(_CONTROLS.sub("", heading)))
            for passage in hit.passages:
                text = "".join(f"[{p.text}]" if p.hit else p.text for p in passage.parts)
                self.stdout.write(f"  {passage.start}-{passage.end}: {_CONTROLS.sub('', text)}")
        self.stdout.write(f"Matching documents: {results.total:,}")
