"""The whole 2013 pool, judged through a real server from LDC's key, against the official scores."""

import csv
import json
import tempfile
from pathlib import Path

from tqdm import tqdm

from annotator.kbp.queries import write_queries
from annotator.kbp.runs import write_run
from benchmarks.installation import ApiSession, Installation
from benchmarks.ordering_data import MANUAL, Year, read_year
from benchmarks.setting_up import parser_with_data
from benchmarks.simulated_assessor import SimulatedAssessor
from benchmarks.stopwatch import seconds_of_each, spread

COUNTS = ("reference", "responses", "correct", "redundant", "inexact", "wrong")


def narrowed(year: Year, count: int) -> Year:
    """The first queries, with their responses and key rows."""
    queries = year.queries[:count]
    kept = {query.id for query in queries}
    runs = [
        run._replace(responses=[one for one in run.responses if one.answer.query in kept])
        for run in year.runs
    ]
    key = [row for row in year.key if row.answer.query in kept]
    return Year(year.rules, queries, [run for run in runs if run.responses], key)


def open_campaign(keywright: Installation, year: Year) -> ApiSession:
    """Pool the runs and start the server. The session is a coordinator's, who also assesses."""
    home = keywright.home
    (home / "queries.xml").write_text(write_queries(year.queries, year.rules), "utf-8")
    keywright.run("create_campaign", "pool", "--rules", year.rules.year, "--queries", "queries.xml")
    for run in year.runs:
        (home / run.name).write_text(write_run(run, year.rules), "utf-8")
    names = [run.name for run in year.runs]
    keywright.run("import_runs", "pool", *(name for name in names if name != MANUAL))
    if MANUAL in names:
        keywright.run("import_runs", "pool", MANUAL, "--manual")
    address = keywright.serve()
    api = ApiSession(f"{address}/api/campaigns/pool/", keywright.run("create_token", "admin"))
    api.call("PUT", "people/", json={"username": "admin", "roles": ["assessor", "coordinator"]})
    return api


def counts_by_run(keywright: Installation, key: Path, runs: list[str]) -> dict[str, list[int]]:
    task = "--rules", 2013, "--queries", "queries.xml", "--key", key
    scores = json.loads(keywright.run("score", *task, *runs, "--json"))
    return {run: [row[name] for name in COUNTS] for run, row in zip(runs, scores, strict=True)}


def official_counts(shared: Path) -> dict[str, list[int]]:
    with (shared / "kbp/expected_scores.tsv").open() as table:
        return {
            row["run_file"].removesuffix(".gz"): [int(row[name]) for name in COUNTS]
            for row in csv.DictReader(table, delimiter="\t")
            if (row["year"], row["mode"]) == ("2013", "official")
        }


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--queries", type=int, default=10, help="100 is the whole pool")
    parser.add_argument("--order", default="model")
    options = parser.parse_args()
    shared = options.shared.resolve()
    whole = read_year(shared, 2013)
    year = narrowed(whole, options.queries).with_manual_run()
    runs = [run.name for run in year.runs if run.name != MANUAL]
    print(f"{len(runs)} runs, and {len(year.runs[-1].responses):,} manual fills")

    with tempfile.TemporaryDirectory() as home, Installation(Path(home)) as keywright:
        api = open_campaign(keywright, year)
        api.call("PUT", "order/", json={"order": options.order})
        assessor = SimulatedAssessor(year.key, lambda path, body: api.call("POST", path, json=body))
        seconds = seconds_of_each(tqdm(assessor.work(), total=len(year.key), disable=None))
        print(f"{len(seconds) + 1:,} judgments in {sum(seconds):.0f} s: {spread(seconds)}")

        exported = Path(home) / "exported.tsv"
        exported.write_text(keywright.run("export_key", "pool"), "utf-8")
        found = counts_by_run(keywright, exported, runs)
        if len(year.queries) == len(whole.queries):
            source, expected = "the official scorer", official_counts(shared)
        else:
            source = "LDC's key"
            expected = counts_by_run(keywright, shared / "kbp/sf2013/key.tsv.gz", runs)
    differing = [run for run in expected if found.get(run) != expected[run]]
    print(f"{len(expected) - len(differing)} of {len(expected)} runs score as by {source}")
    if differing:
        raise SystemExit(f"These differ: {', '.join(differing)}")


if __name__ == "__main__":
    main()
