from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator.kbp.arguments import add_task_arguments, read_task
from annotator.kbp.keys import read_key
from annotator.kbp.records import Answer, Query
from annotator.kbp.rules import OFFICIAL
from annotator.kbp.runs import read_runs
from annotator.kbp.sheets import Sheet
from annotator.kbp.tables import Table, quoted
from assessment.methods.scoring.breakdowns import BREAKDOWNS, break_down
from assessment.methods.scoring.matching import conflicts, other_releases
from assessment.methods.scoring.scorer import Outcome, Scorer
from core.commands import FileCommand
from core.faults import BadInput, Fault
from search.corpus.records import genre_of

COUNTS = ("reference", "responses", "correct", "redundant", "inexact", "wrong", "unjudged")
RATIOS = ("precision", "recall", "f1")


class Command(FileCommand):
    help = "Score runs against a key, as the year's official scorer does."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_task_arguments(parser)
        parser.add_argument("--key", required=True, type=Path)
        parser.add_argument(
            "--mode",
            default=OFFICIAL,
            help="official (the default) or anydoc; from 2013 also ignoreoffsets and diagnostic",
        )
        parser.add_argument("--nocase", action="store_true", help="match fillers in any case")
        parser.add_argument("--by", choices=BREAKDOWNS, help="add a breakdown of each run")
        parser.add_argument(
            "--subset", type=Path, metavar="FILE", help="score only these query ids, one a line"
        )
        parser.add_argument("--intervals", action="store_true", help="add a 95%% interval of F1")

    def handle(self, *args: Any, **options: Any) -> None:
        rules, queries = read_task(options)
        rules.mode(options["mode"])
        key, warnings = read_key(options["key"], rules, queries)
        self.warn([*warnings, *conflicts(key, rules)])
        runs, warnings = read_runs(options["runs"], rules, queries)
        self.warn([*warnings, *other_releases(key, runs)])
        if options["nocase"]:
            key = [row._replace(answer=_lowered(row.answer)) for row in key]
            for _, _, responses in runs:
                responses[:] = [one._replace(answer=_lowered(one.answer)) for one in responses]
        if options["subset"]:
            queries = _subset(options["subset"], queries)
        scorer = Scorer(rules, queries, key, options["mode"])
        results = [
            {"file": str(path)} | _figures(scorer, scorer.outcomes(run.responses), queries, options)
            for path, run in zip(options["runs"], runs, strict=True)
        ]
        if options["json"]:
            self.write_json(results)
        else:
            self.write_scores(results)

    def write_scores(self, results: list[dict[str, Any]]) -> None:
        rows = [["run", *COUNTS, *RATIOS, *(["95% of f1"] * ("f1_interval" in results[0]))]]
        for result in results:
            rows.append([Path(result["file"]).name, *_cells(result)])
            rows += [[f"  {name}", *_cells(part)] for name, part in result.get("by", {}).items()]
        self.write_table(rows)


def _lowered(answer: Answer) -> Answer:
    return answer._replace(filler=answer.filler.lower())


def _subset(path: Path, queries: list[Query]) -> list[Query]:
    table = Table(path)
    known = {query.id for query in queries}
    sheet = Sheet(table, ("query",), lambda cells: bool(cells) and cells[0] in known)
    listed = [
        (number, query_id)
        for number, cells in sheet
        for query_id in " ".join(cells).replace('"', " ").split()
    ]
    faults = sheet.faults + [
        Fault(table.file, number, f"unknown query {quoted(query_id)}")
        for number, query_id in listed
        if query_id not in known
    ]
    if faults or not listed:
        raise BadInput(faults) if faults else table.refusal("lists no query")
    chosen = {query_id for _, query_id in listed}
    return [query for query in queries if query.id in chosen]


def _figures(
    scorer: Scorer, outcomes: list[Outcome], queries: list[Query], options: dict[str, Any]
) -> dict[str, Any]:
    figures: dict[str, Any] = scorer.tally(outcomes).as_dict()
    if options["by"]:
        parts = break_down(options["by"], scorer, outcomes, queries, genre_of)
        figures["by"] = {name: tally.as_dict() for name, tally in parts.items()}
    if options["intervals"]:
        from assessment.methods.scoring.intervals import bootstrap

        by_query = break_down("query", scorer, outcomes, queries, genre_of)
        (intervals,) = bootstrap([by_query], [query.id for query in queries])
        figures["f1_interval"] = intervals.f1 and list(intervals.f1)
    return figures


def _cells(figures: dict[str, Any]) -> list[str]:
    cells = [str(figures[name]) for name in COUNTS]
    cells += ["undefined" if figures[name] is None else f"{figures[name]:.4f}" for name in RATIOS]
    if interval := figures.get("f1_interval"):
        cells.append("{:.3f}-{:.3f}".format(*interval))
    return cells
