"""Reading and writing runs."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from annotator.kbp.columns import answer_cells, read_answer, warn_of_dates
from annotator.kbp.records import Query, Response, Run
from annotator.kbp.rules import Rules
from annotator.kbp.sheets import MAX_FAULTS, SLOT, Sheet, read_number
from annotator.kbp.slots import canonical_name
from annotator.kbp.tables import LINES_NAMED, BadLine, Table, quoted
from core.faults import BadInput, Fault

NIL = "NIL"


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
    return re.sub(r"(?i)(\.(tsv|tab|txt|csv))?(\.(gz|bz2|xz|zst))?$", "", path.name) or path.name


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
        sheet = Sheet(table, self.rules.run_columns, self.is_row)
        rejected = sheet.faults
        for number, values in sheet:
            try:
                self.read_line(sheet, number, values)
            except BadLine as cause:
                sheet.reject(number, str(cause))
            if len(self.findings) >= MAX_FAULTS:
                sheet.reject(number, "too many faults; the rest was not read")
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
        warn_of_dates(sheet, ((line, answer) for answer, _, line in self.responses), self.rules)
        self.findings += [Finding(Severity.INVALID, fault) for fault in sheet.form_faults()]
        self.findings += [Finding(Severity.TOLERATED, fault) for fault in table.warnings]
        if rejected:
            raise BadInput(rejected)

    def is_row(self, values: list[str]) -> bool:
        values = self.respaced(values)
        return len(values) >= 4 and bool(SLOT.match(values[1])) and values[1][-1] not in ",;"

    def respaced(self, values: list[str]) -> list[str]:
        """Until 2010 the filler came last, and any white space separated the columns."""
        columns = self.rules.run_columns
        if columns[-1] == "filler" and len(values) < len(columns):
            return "\t".join(values).split(None, len(columns) - 1)
        return values

    def read_line(self, sheet: Sheet, number: int, values: list[str]) -> None:
        columns, width = self.rules.run_columns, len(values)
        if width < len(columns):
            values = self.respaced(values)
        is_nil = len(values) >= 4 and values[3].strip().upper() == NIL
        if is_nil and NIL not in values[3]:
            sheet.departures.add("NIL in lower case")
        if not is_nil and len(values) != len(columns):
            cause = sheet.wrong_width(width, f"a {self.rules.year} run")
            # Fillers and spans hold the other separators, so the cells may have shifted.
            if sheet.separator != "\t" and width > len(columns):
                raise BadLine(f"{cause}. Quote a cell that holds the separator")
            # The official scorers never read as far as the confidence.
            if columns[-1] != "confidence" or len(values) < len(columns) - 1:
                raise BadLine(cause)
            self.note(Severity.INVALID, number, cause)
        query, slot = values[0].strip(), values[1].strip()
        if slot not in self.rules.slots and slot.lower() in self.rules.slots:
            slot = slot.lower()
            sheet.departures.add("capitals in slot names")
        known = self.is_known(number, query, slot)
        if is_nil:
            if known:
                self.nil_lines.add(number)
                self.counts(number, query, slot)
            return
        cells = dict(zip(columns, values, strict=False))
        confidence = None
        if (cell := cells.get("confidence")) is not None:
            if (confidence := read_number(cell)) is None:
                cause = f"the confidence {quoted(cell)} is not a number such as 0.85"
                self.note(Severity.INVALID, number, cause)
            elif "," in cell:
                sheet.departures.add("decimal commas")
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


def write_run(run: Run, rules: Rules) -> str:
    """A response with no confidence, such as an annotator's, is written as certain."""
    run_id = "_".join(run.name.split())
    lines = []
    for answer, confidence, _ in run.responses:
        cells = answer_cells(answer)
        cells |= {"run": run_id, "confidence": "1.0" if confidence is None else str(confidence)}
        lines.append("\t".join(cells[column] for column in rules.run_columns) + "\n")
    return "".join(lines)
