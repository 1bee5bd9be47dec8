"""Time import and search against Whoosh's own engine, on the same documents and queries.

"Find" parses a query, counts its matches and ranks the best ten. "Page" also fetches those ten and
highlights them. Whoosh has no exact search, so it is given the string's words as a phrase.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import Any

from whoosh import analysis, fields, index, qparser

from benchmarks.search_queries import Asked, by_kind, sample_queries
from benchmarks.setting_up import open_home, parser_with_data
from benchmarks.stopwatch import Stopwatch
from search.corpus.formats import read_documents
from search.engine.words import words_of
from search.text import Shown


class Whoosh:
    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        words = analysis.RegexTokenizer(r"[^\W_]+") | analysis.LowercaseFilter()
        schema = fields.Schema(docid=fields.ID(stored=True), text=fields.TEXT(words, stored=True))
        self.index = index.create_in(str(folder), schema)
        self.parser = qparser.QueryParser("text", schema)
        self.parser.add_plugin(qparser.FuzzyTermPlugin())

    def load(self, corpus: Path) -> None:
        with self.index.writer(limitmb=256) as writer:
            for record in read_documents([corpus]):
                text = f"{record.title}\n{Shown.of(record.raw).text}"
                writer.add_document(docid=record.docid, text=text)
        self.searcher = self.index.searcher()

    def _results(self, asked: Asked) -> Any:
        text = f'"{" ".join(words_of(asked.query))}"' if asked.exact else asked.query
        return self.searcher.search(self.parser.parse(text), limit=10)

    def find(self, asked: Asked) -> int:
        return len(self._results(asked))

    def page(self, asked: Asked) -> object:
        results = self._results(asked)
        return len(results), [hit.highlights("text", top=2) for hit in results]


class Keywright:
    def __init__(self, home: Path) -> None:
        open_home(home)
        from search.corpus.models import Corpus

        self.corpus = Corpus.objects.create(name="main")

    def load(self, corpus: Path) -> None:
        from search.corpus.importing import import_corpus
        from search.corpus.indexing import index_store

        import_corpus(self.corpus, [corpus])
        self.searcher: Any = index_store(self.corpus).searcher()

    def find(self, asked: Asked) -> int:
        from search.engine.index import find
        from search.engine.parser import parse

        return find(self.searcher, parse(asked.query, asked.exact), 0, 10).total

    def page(self, asked: Asked) -> object:
        from search.corpus.finding import Search, search_corpus

        return search_corpus(self.corpus, Search(asked.query, asked.exact))


def compare(label: str, queries: list[Asked], *runs: Callable[[Asked], object]) -> None:
    """Means of CPU time, which other load on the machine disturbs least."""
    columns = []
    for run in runs:
        # Modules that load on first use are not part of a query's time.
        for asked in {asked.kind: asked for asked in queries}.values():
            run(Asked(asked.kind, asked.query.replace("e", "a")))
        columns.append(by_kind(queries, [1000 * Stopwatch().measure(run, q).cpu for q in queries]))
    print(f"\n{label + ', mean CPU ms':24}{'Whoosh':>10}{'Keywright':>11}{'ratio':>8}")
    for kind in columns[0]:
        theirs, ours = (mean(column[kind]) for column in columns)
        print(f"{kind:24}{theirs:10.2f}{ours:11.3f}{theirs / ours:7.0f}x")


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--size", type=int, default=20, help="queries of each kind")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    corpus = options.shared / "corpus"
    queries = sample_queries(corpus, options.size, options.seed)
    with tempfile.TemporaryDirectory() as scratch:
        whoosh, ours = Whoosh(Path(scratch, "whoosh")), Keywright(Path(scratch, "home"))
        fast, slow = (Stopwatch().measure(engine.load, corpus) for engine in (ours, whoosh))
        print(
            f"{f'import {ours.searcher.num_docs:,}':24}{'Whoosh':>10}{'Keywright':>11}{'ratio':>8}"
        )
        for label, theirs, mine in (
            ("seconds", slow.wall, fast.wall),
            ("CPU seconds", slow.cpu, fast.cpu),
        ):
            print(f"{label:24}{theirs:10.1f}{mine:11.1f}{theirs / mine:7.1f}x")
        compare("find", queries, whoosh.find, ours.find)
        compare("page", queries, whoosh.page, ours.page)
        alike = [q for q in queries if q.kind not in ("proximity", "fuzzy", "exact string")]
        same = sum(whoosh.find(asked) == ours.find(asked) for asked in alike)
        print(f"\nEqual totals, where both define the query alike: {same} of {len(alike)}")


if __name__ == "__main__":
    main()
