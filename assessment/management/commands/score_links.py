from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator.kbp.links import read_gold, read_link_run
from assessment.methods.links import LinkScorer, summary
from core.commands import FileCommand

COLUMNS = [
    "file",
    "queries",
    "correct",
    "accuracy",
    "kb_accuracy",
    "nil_accuracy",
    "macro_accuracy",
    "b3_plus_f1",
]


class Command(FileCommand):
    help = "Score entity linking runs against a gold file. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("runs", nargs="+", metavar="RUN")
        parser.add_argument("--gold", required=True, type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print every figure, as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        gold = read_gold(options["gold"])
        scorer, results = LinkScorer(gold), []
        for file in options["runs"]:
            links, warnings = read_link_run(Path(file), gold)
            self.warn(warnings)
            results.append({"file": file, **summary(scorer.score(links))})
        if options["json"]:
            self.write_json(results)
        else:
            self.write_table([COLUMNS, *([_cell(row[c]) for c in COLUMNS] for row in results)])


def _cell(value: object) -> str:
    if value is None:
        return "undefined"
    return f"{value:.4f}" if isinstance(value, float) else str(value)
