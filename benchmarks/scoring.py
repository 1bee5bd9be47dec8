"""Scoring, importing and exporting the real 2013 runs and key, by command and by API."""

import json
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.installation import ApiSession, Installation, wait_for
from benchmarks.setting_up import parser_with_data
from core.files import read_bytes

SCORE_PATHS = (
    "scores/",
    "scores/?mode=anydoc",
    "scores/tests/?run={run}",
    "scores/breakdown/?by=query&run={run}",
    "scores/breakdown/?by=genre&run={run}",
    "runs/{run}/errors/",
    "runs/{run}/misses/",
    "runs/{run}/curve/",
    "scores/tests/csv/",
)


@contextmanager
def timed(what: str, rows: int = 0) -> Iterator[None]:
    start = time.perf_counter()
    yield
    seconds = time.perf_counter() - start
    rate = f"{rows:>8,} rows {rows / seconds:>9,.0f} rows/s" if rows else ""
    print(f"{what:<62}{seconds:>7.2f} s {rate}")


def count_lines(*paths: Path) -> int:
    return sum(len(read_bytes(path).splitlines()) for path in paths)


def by_command(keywright: Installation, queries: Path, key: Path, runs: list[Path]) -> None:
    task = "--rules", 2013, "--queries", queries
    responses, judgments = count_lines(*runs), count_lines(key)
    for name in ("commands", "api"):
        keywright.run("create_campaign", name, *task)
    with timed(f"score, {len(runs)} runs", responses):
        scores = json.loads(keywright.run("score", *task, "--key", key, *runs, "--json"))
    if sum(score["responses"] for score in scores) != responses:
        raise RuntimeError("Some responses were not scored.")
    with timed("validate", responses):
        keywright.run("validate", *task, *runs)
    with timed("import_runs", responses):
        keywright.run("import_runs", "commands", *runs)
    with timed("import_key", judgments):
        keywright.run("import_key", "commands", key)
    with timed("export_key", judgments):
        keywright.run("export_key", "commands")


def by_api(keywright: Installation, key: Path, runs: list[Path]) -> None:
    address = keywright.serve()
    api = ApiSession(f"{address}/api/campaigns/api/", keywright.run("create_token", "admin"))

    def upload(path: str, field: str, files: list[Path]) -> None:
        parts = [(field, (file.name, file.read_bytes())) for file in files]
        job = api.finished(api.call("POST", path, files=parts))
        if job["state"] != "done":
            raise RuntimeError(job["message"])

    def settle() -> None:
        """Each import starts an ordering job, which is no part of the next step's time."""
        lists = ("jobs/", "../commands/jobs/")
        wait_for(
            lambda: all(job["state"] == "done" for path in lists for job in api.call("GET", path)),
            "the worker to fall idle",
        )

    settle()
    with timed("POST runs/, until the job is done", count_lines(*runs)):
        upload("runs/", "files", runs)
    settle()
    with timed("POST key/, until the job is done", count_lines(key)):
        upload("key/", "file", [key])
    settle()
    with timed("GET key/", count_lines(key)):
        api.call("GET", "key/")
    run = max(api.call("GET", "runs/")["rows"], key=lambda row: row["responses"])["id"]
    for path in SCORE_PATHS:
        # Any such request makes the scores stale, as a new judgment would.
        api.call("PATCH", f"runs/{run}/", json={"withdrawn": False})
        for state in ("after a change", "again"):
            with timed(f"GET {path.format(run='N')}, {state}"):
                api.call("GET", path.format(run=run))


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--runs", type=int, default=52, help="how many of the runs to take")
    options = parser.parse_args()
    folder = options.shared.resolve() / "kbp/sf2013"
    key, runs = folder / "key.tsv.gz", sorted(folder.glob("runs/*"))[: options.runs]
    with tempfile.TemporaryDirectory() as home, Installation(Path(home)) as keywright:
        print("A command's time includes starting Python and Django.")
        by_command(keywright, folder / "queries.xml", key, runs)
        by_api(keywright, key, runs)


if __name__ == "__main__":
    main()
