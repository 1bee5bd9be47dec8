"""Reading and writing runs."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from annotator.kbp.columns import answer_cells, read_answer
from annotator.kbp.records import Query, Response, Run
from annotator.kbp.rules import Rules
from annotator.kbp.slots import canonical_name
from annotator.kbp.tables import LINES_NAMED, BadLine, Table, check_unquoted, quoted, wrong_width
from core.faults import BadInput, Fault

NIL = "NIL"
MAX_FINDINGS = 100_000


class Severity(StrEnum):
    # The line cannot be read, so the run is neither scored nor imported.
    REJECTED = "rejected"
    # The line breaks the format, yet the run has a well-defined score.
    INVALID = "invalid"
    # Real submissions did this, and were assessed and scored.
    TOLERATED = "tolerated"


class Finding(NamedTuple):
    severity: Severity
    fault: Fault


def count_findings(findings: Iterable[Finding]) -> str:
    counts = Counter(severity for severity, _ in findings)
    return ", ".join(f"{counts[level]:,} {level}" for level in Severity if counts[level]) or "none"


def run_name(path: Path) -> str:
    return re.sub(r"(\.(tsv|tab|txt))?(\.(gz|bz2|xz))?$", "", path.name) or path.name


def team_of(name: str) -> str:
    return re.sub(r"(?<=.)_[0-9]+$", "", name)


def read_run(path: Path, rules: Rules, queries: Iterable[Query]) -> tuple[Run, list[Fault]]:
    """The run, and warnings about what bears on its score. Raises with every rejected line."""
    run, findings = scan_run(path, rules, queries)
    if rejected := [fault for severity, fault in findings if severity is Severity.REJECTED]:
        raise BadInput(rejected)
    return run, [fault for _, fault in findings]


def read_runs(
    paths: Iterable[Path], rules: Rules, queries: Sequence[Query]
) -> tuple[list[Run], list[Fault]]:
    """As `read_run`, but raises with the rejected lines of all the files."""
    runs, warnings, faults = [], [], []
    for path in paths:
        try:
            run, found = read_run(path, rules, queries)
        except BadInput as refusal:
            faults += refusal.faults
        else:
            runs.append(run)
            warnings += found
    if faults:
        raise BadInput(faults)
    return runs, warnings


def scan_run(path: Path, rules: Rules, queries: Iterable[Query]) -> tuple[Run, list[Finding]]:
    """What can be read of a run, and what was found on the way."""
    scan = _Scan(str(path), rules, queries)
    try:
        scan.read(Table(path))
    except BadInput as refusal:
        scan.findings += [Finding(Severity.REJECTED, fault) for fault in refusal.faults]
    name = run_name(path)
    return Run(name, team_of(name), scan.responses), scan.findings


class _Scan:
    def __init__(self, file: str, rules: Rules, queries: Iterable[Query]) -> None:
        self.file = file
        self.rules = rules
        self.query_ids = {query.id for query in queries}
        self.responses: list[Response] = []
        self.findings: list[Finding] = []
        self.first_lines: dict[tuple[str, str], int] = {}
        self.nil_lines: set[int] = set()

    def note(self, severity: Severity, line: int | None, cause: str) -> None:
        self.findings.append(Finding(severity, Fault(self.file, line, cause)))

    def read(self, table: Table) -> None:
        rejected = []
        for number, line in table:
            try:
                self.read_line(number, line)
            except BadLine as cause:
                rejected.append(Fault(self.file, number, str(cause)))
            if max(len(rejected), len(self.findings)) >= MAX_FINDINGS:
                rejected.append(Fault(self.file, number, "too many faults; the rest was not read"))
                break
        anything_read = bool(self.responses or self.nil_lines)
        if not anything_read and len(rejected) > LINES_NAMED:
            self.findings.clear()
            raise table.unreadable(rejected, f"a {self.rules.year} run")
        if not anything_read and not rejected:
            if self.findings:
                del self.findings[LINES_NAMED:]
                raise table.refusal("has no line for the queries and slots of this evaluation")
            self.note(Severity.INVALID, None, "is empty")
        self.findings += [Finding(Severity.TOLERATED, fault) for fault in table.warnings]
        if rejected:
            raise BadInput(rejected)

    def read_line(self, number: int, line: str) -> None:
        check_unquoted(line)
        columns = self.rules.run_columns
        # Until 2010 the filler came last, and any white space separated the columns.
        spaced = columns[-1] == "filler" and line.count("\t") < len(columns) - 1
        values = line.split(None, len(columns) - 1) if spaced else line.split("\t")
        is_nil = len(values) >= 4 and values[3].strip() == NIL
        if not is_nil and len(values) != len(columns):
            cause = wrong_width(line.count("\t") + 1, columns, f"a {self.rules.year} run")
            # The official scorers never read as far as the confidence.
            if columns[-1] != "confidence" or len(values) < len(columns) - 1:
                raise BadLine(cause)
            self.note(Severity.INVALID, number, cause)
        query, slot = values[0].strip(), values[1].strip()
        known = self.is_known(number, query, slot)
        if is_nil:
            if known:
                self.nil_lines.add(number)
                self.counts(number, query, slot)
            return
        cells = dict(zip(columns, values, strict=False))
        confidence = (
            self.read_confidence(number, cells["confidence"]) if "confidence" in cells else None
        )
        answer = read_answer(query, slot, cells, self.rules)
        if known and self.counts(number, query, slot):
            self.responses.append(Response(answer, confidence, number))

    def is_known(self, number: int, query: str, slot: str) -> bool:
        if query not in self.query_ids:
            self.note(Severity.INVALID, number, f"unknown query {quoted(query)}; not counted")
        if slot not in self.rules.slots:
            meant = canonical_name(slot.lower())
            names = " or ".join(name for name in self.rules.slots if canonical_name(name) == meant)
            hint = f" (the {self.rules.year} rules have {names})" if names else ""
            self.note(Severity.INVALID, number, f"unknown slot {quoted(slot)}{hint}; not counted")
            return False
        return query in self.query_ids

    def counts(self, number: int, query: str, slot: str) -> bool:
        """False after a NIL for a single-valued slot. The scorer drops other second answers."""
        if not self.rules.slots[slot].single:
            return True
        first = self.first_lines.setdefault((query, slot), number)
        if first != number:
            self.note(
                Severity.INVALID if self.rules.forbids_second_answer else Severity.TOLERATED,
                number,
                f"second answer for the single-valued slot {slot} of {query};"
                f" only line {first} is scored",
            )
        return first not in self.nil_lines

    def read_confidence(self, number: int, cell: str) -> float | None:
        try:
            confidence = float(cell)
        except ValueError:
            confidence = math.nan
        if math.isfinite(confidence):
            return confidence
        cause = f"the confidence {quoted(cell)} is not a number such as 0.85"
        self.note(Severity.INVALID, number, cause)
        return None


def write_run(run: Run, rules: Rules) -> str:
    """A response with no confidence, such as an annotator's, is written as certain."""
    run_id = "_".join(run.name.split())
    lines = []
    for answer, confidence, _ in run.responses:
        cells = answer_cells(answer)
        cells |= {"run": run_id, "confidence": "1.0" if confidence is None else str(confidence)}
        lines.append("\t".join(cells[column] for column in rules.run_columns) + "\n")
    return "".join(lines)
