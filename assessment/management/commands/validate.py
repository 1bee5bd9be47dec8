from argparse import ArgumentParser
from collections.abc import Collection, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from annotator.kbp.arguments import add_task_arguments, read_task
from annotator.kbp.runs import Severity, count_findings
from annotator.kbp.validation import Checked, validate_runs
from core.commands import FileCommand
from core.faults import Refused
from search.corpus.formats import read_documents


class Command(FileCommand):
    help = "List every fault of each run. Fails if a run has any that the rules do not tolerate."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_task_arguments(parser)
        parser.add_argument(
            "--corpus",
            action="append",
            type=Path,
            metavar="PATH",
            help="check offsets against these documents, a file or a folder; may be repeated",
        )

    def handle(
        self, *args: Any, runs: list[Path], corpus: list[Path] | None, **options: Any
    ) -> None:
        def documents(cited: Collection[str]) -> Iterator[tuple[str, str]]:
            return ((record.docid, record.raw) for record in read_documents(corpus or ()))

        rules, queries = read_task(options)
        with self.progress() as progress:
            checked, warnings = validate_runs(
                runs, rules, queries, documents if corpus else None, progress
            )
        self.warn(warnings)
        if options["json"]:
            self.write_json(list(map(_report, runs, checked)))
        else:
            for path, (run, findings) in zip(runs, checked, strict=True):
                for severity, fault in findings:
                    self.stdout.write(f"{fault} [{severity}]")
                faults = count_findings(findings)
                self.stdout.write(f"{path}: {len(run.responses):,} responses; faults: {faults}")
        if failed := sum(not _is_valid(one) for one in checked):
            raise Refused(f"{failed} of {len(runs)} runs broke the {rules.year} rules.")


def _is_valid(checked: Checked) -> bool:
    return all(severity is Severity.TOLERATED for severity, _ in checked.findings)


def _report(path: Path, checked: Checked) -> dict[str, object]:
    return {
        "file": str(path),
        "valid": _is_valid(checked),
        "responses": len(checked.run.responses),
        "faults": [asdict(fault) | {"severity": severity} for severity, fault in checked.findings],
    }
