"""Every page, endpoint, job and command on the real 2013 pool, and on one ten times as large.

With `--task linking`, on an invented linking campaign of the 2010 evaluation's size instead.
"""

import argparse
import resource
import shutil
import tempfile
import zlib
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from benchmarks.installation import Installation
from benchmarks.ordering_data import read_year
from benchmarks.setting_up import open_home, parser_with_data
from benchmarks.stopwatch import Stopwatch, Timing

TASK = "--rules 2013 --queries queries.xml"
EITHER_TASK = (
    "--help",
    "create_token first",
    "reset_password first",
    "add_member scale first --role assessor",
    "search baker",
    "export_key scale",
    "rebuild_index",
    "backup saved.zip",
)
COMMANDS = {
    "filling": (
        *EITHER_TASK,
        "agreement scale",
        f"validate {TASK} late_1",
        f"score {TASK} --key key.tsv late_1",
        f"replay {TASK} --key key.tsv --order model late_1",
        f"create_campaign another {TASK}",
    ),
    "linking": (*EITHER_TASK, "score_links --gold key.tsv late_1"),
}
QUICK = 0.02  # seconds, under which a ratio of times is noise
SLOW = 0.5

Timings = dict[str, Timing]


def in_process(home: Path, database: str, work: Callable[..., Any], *arguments: Any) -> Any:
    """Django takes one home a process, and a new process has no cache."""
    with ProcessPoolExecutor(1, get_context("spawn"), open_home, (home, database)) as pool:
        return pool.submit(work, *arguments).result()


def build_home(home: Path, task: str, shared: Path, times: int) -> None:
    from benchmarks import scale_campaign, scale_linking

    if task == "linking":
        scale_linking.build(scale_linking.NAMES * times, scale_linking.RUNS, home)
    else:
        scale_campaign.build_with_files(read_year(shared, 2013).multiplied(times), home)


def time_site(task: str, only: str, jobs: bool) -> tuple[Timings, list[str], int]:
    """Also gives the routes that were not timed, and the peak of memory in MB."""
    from benchmarks.scale_errands import run_errands
    from benchmarks.scale_linking import LinkingVisitor
    from benchmarks.scale_visits import PoolVisitor

    watch, visitor = Stopwatch(only), LinkingVisitor() if task == "linking" else PoolVisitor()
    watch.follow_transactions()
    visitor.work(watch)
    for name, read in visitor.reads():
        visitor.outdate_caches()
        timing = watch.time(name, read)
        # A slow endpoint does what its page does, and repeating both would take too long.
        if timing and not (name.startswith("api-") and timing.cpu > SLOW):
            timing.again = watch.measure(read).cpu
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    if jobs:
        visitor.run_jobs(watch)
    visitor.coordinate(watch)
    run_errands(visitor, watch)
    return watch.timings, visitor.unvisited(), megabytes


def schema_stamp() -> str:
    """A campaign that was built under other migrations is built again."""
    migrations = sorted(Path(__file__).parent.parent.glob("*/migrations/*.py"))
    return f"{zlib.crc32(b''.join(path.read_bytes() for path in migrations)):08x}"


def measure(times: int, options: argparse.Namespace) -> Timings:
    built = options.homes.resolve() / f"{options.task}-{times}-{schema_stamp()}"
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch) / "home"
        if options.database:
            database = f"{options.database}{times}"
            in_process(home, database, build_home, home, options.task, options.shared, times)
        else:
            database = ""
            if not (built / "key.tsv").exists():
                shutil.rmtree(built, ignore_errors=True)
                in_process(built, database, build_home, built, options.task, options.shared, times)
            shutil.copytree(built, home)
        timings, unvisited, megabytes = in_process(
            home, database, time_site, options.task, options.only, options.jobs
        )
        watch, keywright = Stopwatch(options.only), Installation(home, DATABASE_URL=database)
        for command in COMMANDS[options.task]:
            words = command.split()
            watch.time(f"keywright {words[0]}", keywright.run, *words)
        if (home / "saved.zip").exists():
            empty = Installation(Path(scratch) / "restored")
            watch.time("keywright restore", empty.run, "restore", home / "saved.zip")
    print(f"At {times} times the pool, the web process peaked at {megabytes:,} MB.", flush=True)
    if times == 1 and not options.only:
        print(f"Routes left to the other task: {', '.join(unvisited)}.")
    return timings | watch.timings


def print_tables(small: Timings, large: Timings, times: int, rows: int) -> None:
    def growth(name: str) -> float:
        return large[name].cpu / max(small[name].cpu, QUICK)

    orders: dict[str, Callable[[str], float]] = {
        "Slowest at the real size": lambda name: small[name].cpu,
        "Worst growth": growth,
        "Slowest when repeated": lambda name: large[name].again,
        "Longest hold on the write lock": lambda name: large[name].lock,
    }
    print(f"\n{len(small)} timings in seconds. Wall and CPU are of the first call after a change.")
    columns = f"{'wall':>8}{'CPU':>7}{'again':>7}{'lock':>7}"
    for title, order in orders.items():
        print(
            f"\n{'':<44}{'real size':>29}{f'{times} times':>29}\n{title:<44}{columns * 2}  growth"
        )
        for name in sorted(filter(order, small), key=order, reverse=True)[:rows]:
            print(f"{name:<44}{small[name]}{large[name]}{growth(name):>8.1f}")


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--homes", type=Path, required=True, help="where built campaigns are kept")
    parser.add_argument("--task", choices=COMMANDS, default="filling")
    parser.add_argument("--times", type=int, default=10, help="the size of the larger pool")
    parser.add_argument("--only", default="", help="a pattern of the names to time")
    parser.add_argument("--jobs", action="store_true", help="the worker's too; takes minutes more")
    parser.add_argument("--rows", type=int, default=15, help="of each table")
    parser.add_argument(
        "--database", help="PostgreSQL's URL. With each size appended, it names an empty database"
    )
    options = parser.parse_args()
    small, large = measure(1, options), measure(options.times, options)
    print_tables(small, large, options.times, options.rows)


if __name__ == "__main__":
    main()
