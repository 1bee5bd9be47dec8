"""Import a generated corpus, then time an annotator's pages of results through HTTP.

A KBP corpus is `--size 2000000`, which needs about 15 GB of disk. With `--home`, what is imported
there is kept and reused. The bare query is the same one in Tantivy alone: a count and the best ten.
"""

import os
import shutil
import sys
import tempfile
import time
import uuid
from pathlib import Path
from statistics import median, quantiles

from benchmarks.generated_corpus import write_corpus
from benchmarks.installation import ApiSession, Installation
from benchmarks.search_queries import Asked, by_kind, sample_queries
from benchmarks.setting_up import parser_with_data
from search.engine.index import plan_of
from search.engine.parser import parse
from search.engine.schema import LAYOUT
from search.engine.store import IndexStore

DISK_PER_DOCUMENT = 8000


def timed_import(keywright: Installation, real: Path, count: int) -> None:
    if shutil.disk_usage(keywright.home).free < count * DISK_PER_DOCUMENT:
        sys.exit(f"{keywright.home} needs {count * DISK_PER_DOCUMENT / 1e9:.0f} GB free.")
    with tempfile.TemporaryDirectory(dir=keywright.home) as folder:
        write_corpus(real, Path(folder), count)
        started = time.perf_counter()
        _, status, usage = os.wait4(keywright.start("import_corpus", folder).pid, 0)
        seconds = time.perf_counter() - started
    keywright.processes.pop()
    if status:
        sys.exit(keywright.log.read_text())
    cpu, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    print(f"Import: {seconds:.0f} s, {cpu:.0f} s of CPU, peak memory {megabytes:.0f} MB")


def running_kit(keywright: Installation, shared: Path) -> tuple[ApiSession, str]:
    """A session on a real server, and the path of its kit."""
    name, queries = f"timing-{uuid.uuid4().hex[:8]}", shared / "corpus" / "entities.xml"
    keywright.run("create_campaign", name, "--rules", 2014, "--queries", queries)
    keywright.run("add_member", name, name, "--role", "annotator", "--role", "coordinator")
    token = keywright.run("create_token", name)
    session = ApiSession(f"{keywright.serve()}/api/campaigns/{name}/", token)
    kit = session.call("POST", "assignments/spread/", json={"people": [name]})["kits"][0]
    session.call("POST", f"kits/{kit}/start/")
    return session, f"kits/{kit}/"


def time_pages(keywright: Installation, shared: Path, queries: list[Asked]) -> None:
    (folder,) = (keywright.home / "indexes").iterdir()
    searcher = IndexStore(folder, LAYOUT).searcher()
    assert searcher is not None
    session, kit = running_kit(keywright, shared)

    def bare(asked: Asked) -> float:
        plan = plan_of(parse(asked.query, asked.exact), searcher)
        started = time.perf_counter()
        searcher.search(plan, 10)
        return 1000 * (time.perf_counter() - started)

    def page(asked: Asked) -> float:
        started = time.perf_counter()
        session.call("GET", f"{kit}search/", params={"query": asked.query, "exact": asked.exact})
        return 1000 * (time.perf_counter() - started)

    for _ in range(10):
        page(Asked("fuzzy", "warming~"))
    # The page goes first, so it is the one that pays for anything not yet in the disk cache.
    pages, bares = zip(*[(page(asked), bare(asked)) for asked in queries], strict=True)
    print(f"{searcher.num_docs:,} documents; milliseconds, median / 95th percentile")
    print(f"{'':22}{'HTTP page':>16}{'bare query':>16}  within 2x + 10 ms")
    ours, theirs = by_kind(queries, list(pages)), by_kind(queries, list(bares))
    for kind in ours:
        figures = (
            f"{median(times):.1f} / {quantiles(times, n=20, method='inclusive')[-1]:.1f}"
            for times in (ours[kind], theirs[kind])
        )
        within = sum(a <= 2 * b + 10 for a, b in zip(ours[kind], theirs[kind], strict=True))
        print(f"{kind:22}{''.join(f'{f:>16}' for f in figures)}  {within} of {len(ours[kind])}")


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--size", type=int, default=200_000, help="documents")
    parser.add_argument("--queries", type=int, default=40, help="queries of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--home", type=Path)
    options = parser.parse_args()
    shared = options.shared.resolve()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Installation((options.home or Path(scratch)).resolve()) as keywright,
    ):
        if not (keywright.home / "indexes").exists():
            timed_import(keywright, shared / "corpus", options.size)
        time_pages(
            keywright, shared, sample_queries(shared / "corpus", options.queries, options.seed)
        )


if __name__ == "__main__":
    main()
