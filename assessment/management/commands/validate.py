from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from annotator.kbp.answers import spans_of
from annotator.kbp.arguments import add_task_arguments, read_task
from annotator.kbp.records import Query
from annotator.kbp.rules import Rules
from annotator.kbp.runs import Finding, Severity, count_findings, scan_run
from annotator.kbp.validation import Texts, cited_documents, validate_run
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

    def handle(self, *args: Any, **options: Any) -> None:
        rules, queries = read_task(options)
        texts = self.cited_texts(options, rules, queries) if options["corpus"] else None
        reports = []
        for path in options["runs"]:
            run, findings = validate_run(path, rules, queries, texts)
            reports.append(
                {
                    "file": str(path),
                    "valid": all(severity is Severity.TOLERATED for severity, _ in findings),
                    "responses": len(run.responses),
                    "faults": [asdict(fault) | {"severity": level} for level, fault in findings],
                }
            )
            if not options["json"]:
                self.describe(path, len(run.responses), findings)
        if options["json"]:
            self.write_json(reports)
        if failed := sum(not report["valid"] for report in reports):
            raise Refused(f"{failed} of {len(reports)} runs broke the {rules.year} rules.")

    def cited_texts(self, options: dict[str, Any], rules: Rules, queries: list[Query]) -> Texts:
        """Reads the corpus once, and keeps only the documents that some run cites."""
        cited = {
            docid
            for path in options["runs"]
            for response in scan_run(path, rules, queries)[0].responses
            for docid in cited_documents(response.answer, spans_of(response.answer))
        }
        documents = {}
        with self.progress() as progress:
            for done, record in enumerate(read_documents(options["corpus"])):
                progress(done, None, "Reading the corpus")
                if record.docid in cited:
                    documents[record.docid] = record.raw
        return lambda docids: documents

    def describe(self, path: Path, responses: int, findings: list[Finding]) -> None:
        for severity, fault in findings:
            self.stdout.write(f"{fault} [{severity}]")
        faults = count_findings(findings)
        self.stdout.write(f"{path}: {responses:,} responses read; faults: {faults}")
