"""A Tantivy index on disk that many processes read while one adds to it or replaces it."""

import os
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import tantivy

_WRITER_MEMORY = 256_000_000
_MAX_WRITER_THREADS = 4


class Layout:
    """A schema and the tokenizers it names. Raise `version` when either changes."""

    def __init__(
        self,
        schema: tantivy.Schema,
        tokenizers: Mapping[str, tantivy.TextAnalyzer],
        version: int = 1,
    ) -> None:
        self.schema, self.tokenizers, self.version = schema, tokenizers, version

    def open(self, folder: Path) -> tantivy.Index:
        index = tantivy.Index(self.schema, str(folder))
        index.config_reader("manual")
        for name, analyzer in self.tokenizers.items():
            index.register_tokenizer(name, analyzer)
        return index


class IndexStore:
    """Each build has a folder of its own, and a small file names the one in use.

    Callers that write must hold a lock of their own around the whole change.
    """

    def __init__(self, folder: Path, layout: Layout) -> None:
        self.folder, self.layout = folder, layout
        self._pointer = folder / f"current-{layout.version}"

    def searcher(self) -> tantivy.Searcher | None:
        """The latest commit, whichever process made it. None if the index is missing or broken."""
        # A rebuild may remove the folder between the two steps; the pointer has moved by then.
        for _ in range(2):
            try:
                build = self._current()
                commit = (build / "meta.json").stat()
                version = (os.getpid(), commit.st_ino, commit.st_mtime_ns, commit.st_size)
                return _readers(self.folder, self.layout).at(build, version)
            except (OSError, ValueError):
                continue
        return None

    @contextmanager
    def writing(self, replace: bool = False) -> Iterator[tantivy.IndexWriter]:
        """Commits on leaving. With `replace`, readers keep the old index until then."""
        replace = replace or self.searcher() is None
        build = self.folder / f"build-{uuid.uuid4().hex}" if replace else self._current()
        build.mkdir(parents=True, exist_ok=True)
        try:
            with self._writer(build) as writer:
                yield writer
        except BaseException:
            if replace:
                # On a full disk, half a build would keep it full.
                shutil.rmtree(build, ignore_errors=True)
            raise
        if replace:
            draft = self._pointer.with_suffix(".new")
            draft.write_text(build.name)
            draft.replace(self._pointer)
        for other in set(self.folder.glob("build-*")) - {build}:
            shutil.rmtree(other, ignore_errors=True)

    @contextmanager
    def _writer(self, build: Path) -> Iterator[tantivy.IndexWriter]:
        threads = min(os.cpu_count() or 1, _MAX_WRITER_THREADS)
        writer = self.layout.open(build).writer(_WRITER_MEMORY, threads)
        try:
            yield writer
            writer.commit()
        finally:
            # This also releases Tantivy's lock, and drops whatever was not committed.
            writer.wait_merging_threads()

    def _current(self) -> Path:
        return self.folder / self._pointer.read_text()


class _Reader:
    """Holds one searcher, so that the files of older commits can be freed."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._latest: tuple[object, tantivy.Searcher] | None = None

    def at(self, build: Path, version: object) -> tantivy.Searcher:
        latest = self._latest
        if latest is None or latest[0] != (build, version):
            latest = self._latest = ((build, version), self._layout.open(build).searcher())
        return latest[1]


@lru_cache(maxsize=16)
def _readers(folder: Path, layout: Layout) -> _Reader:
    return _Reader(layout)
