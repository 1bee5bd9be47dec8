"""Every fault of a run, including those that do not bear on its score."""

import html
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from annotator.kbp.answers import SpansByKind, count_faults, extent_faults, spans_of
from annotator.kbp.dates import is_normal_date
from annotator.kbp.records import Answer, Query, Run, without_release
from annotator.kbp.rules import Rules
from annotator.kbp.runs import Finding, Severity, scan_run
from annotator.kbp.tables import quoted
from core.faults import Fault
from core.progress import Progress, silent

# Given the cited ids, yields the id and raw text of at least those that the corpus has.
Documents = Callable[[Collection[str]], Iterable[tuple[str, str]]]
Cause = tuple[Severity, str]

# A few missing documents are slips in a run. Many are one fact about the corpus.
MOST_SLIPS = 20
GIGAWORD_RELEASES = (".LDC2007T07", ".LDC2009T13")
TWINS_SOUGHT = 300


class Checked(NamedTuple):
    """What can be read of a run, and its faults in line order."""

    run: Run
    findings: list[Finding]


def validate_runs(
    paths: Sequence[Path],
    rules: Rules,
    queries: Sequence[Query],
    documents: Documents | None = None,
    progress: Progress = silent,
) -> tuple[list[Checked], list[Fault]]:
    """Each file's faults, and warnings about the corpus. An answer is checked once for all runs."""
    checks = _AnswerChecks(rules, queries)
    checked = []
    for done, path in enumerate(paths):
        progress(done, len(paths), f"Checking {path.name}")
        checked.append(Checked(*scan_run(path, rules, queries)))
        for response in checked[-1].run.responses:
            checks.add(response.answer)
    warnings = checks.against(documents, progress) if documents else []
    for path, (run, findings) in zip(paths, checked, strict=True):
        file = str(path)
        findings += [
            Finding(severity, Fault(file, line, cause))
            for line, (severity, cause) in _line_causes(run, checks.causes)
        ]
        findings.sort(key=lambda finding: finding.fault.line or 0)
    return checked, warnings


def _line_causes(run: Run, causes: Mapping[Answer, list[Cause]]) -> Iterator[tuple[int, Cause]]:
    first_lines: dict[Answer, int] = {}
    for answer, confidence, line in run.responses:
        for cause in causes[answer]:
            yield line, cause
        if confidence is not None and not 0 <= confidence <= 1:
            yield line, (Severity.TOLERATED, f"the confidence {confidence} is not between 0 and 1")
        if (first := first_lines.setdefault(answer, line)) != line:
            yield line, (Severity.TOLERATED, f"repeats line {first}")


class _AnswerChecks:
    def __init__(self, rules: Rules, queries: Iterable[Query]) -> None:
        self.rules = rules
        self.queries = {query.id: query for query in queries}
        self.causes: dict[Answer, list[Cause]] = {}
        self.citing: dict[str, list[Answer]] = defaultdict(list)

    def add(self, answer: Answer) -> None:
        if answer in self.causes:
            return
        spans = spans_of(answer)
        causes = self.causes[answer] = []
        for cause in count_faults(self.rules, spans):
            causes.append((Severity.INVALID, cause))
        for cause in (*extent_faults(self.rules, spans), *self.oddities(answer)):
            causes.append((Severity.TOLERATED, cause))
        for docid in {answer.docid} | {span.docid for kind in spans.values() for span in kind}:
            self.citing[docid].append(answer)

    def oddities(self, answer: Answer) -> Iterator[str]:
        rules, query = self.rules, self.queries[answer.query]
        slot = rules.slots[answer.slot]
        if slot.entity_type != query.entity_type:
            yield f"{slot.name} is not a slot of {query.id}, a {query.entity_type}; not counted"
        elif slot.name in query.ignore:
            yield f"{query.id} ignores {slot.name}; not counted"
        if not answer.filler:
            yield "the filler is empty"
        elif slot.is_date and rules.normalises_dates and not is_normal_date(answer.filler):
            yield f"the date {quoted(answer.filler)} is not yyyy-mm-dd, with X for what is unknown"
        if rules.spans.justification and not answer.filler_spans:
            yield "the filler has no offsets"
        # An alternate name needs no evidence beyond itself.
        needs_evidence = rules.spans.justification and not slot.name.endswith(":alternate_names")
        if needs_evidence and not answer.justification_spans:
            yield "the justification has no offsets"

    def against(self, documents: Documents, progress: Progress) -> list[Fault]:
        """Checks offsets a document at a time, so that the corpus need not fit in memory."""
        unseen = dict(self.citing)
        twins, found = _twins(self.citing), []
        for docid, raw in documents(self.citing.keys() | twins.keys()):
            if docid in twins:
                found.append(docid)
            progress(len(self.citing) - len(unseen), len(self.citing), "Checking offsets")
            for answer in unseen.pop(docid, ()):
                self.causes[answer] += self.offset_causes(answer, spans_of(answer), docid, raw)
        causes = [
            f"has {twin} where the runs cite {twins[twin]}. Offsets differ between LDC's releases,"
            " so these are two documents. Import the release that the runs were made from"
            for twin in sorted(found)
            if twins[twin] in unseen
        ]
        warnings = [Fault("The corpus", None, cause) for cause in causes[:1]]
        if len(unseen) > MOST_SLIPS:
            cause = (
                f"lacks {len(unseen):,} of the {len(self.citing):,} cited documents,"
                f" such as {min(unseen)}, so their offsets were not checked"
            )
            return [*warnings, Fault("The corpus", None, cause)]
        for docid, answers in unseen.items():
            for answer in answers:
                self.causes[answer].append(
                    (Severity.TOLERATED, f"the corpus has no document {docid}")
                )
        return warnings

    def offset_causes(
        self, answer: Answer, spans: SpansByKind, docid: str, raw: str
    ) -> Iterator[Cause]:
        for kind, given in spans.items():
            for cited, start, end in given:
                # Many runs give an exclusive end, which may equal the length.
                if cited == docid and max(start, end) > len(raw):
                    span = f"the {kind} span {start}-{end}"
                    yield Severity.INVALID, f"{span} runs past the {len(raw)} characters of {docid}"
        # Values and strings may be normalised, but a name is given as it is written.
        is_name = self.rules.slots[answer.slot].content == "name"
        if is_name and all(span.docid == docid for span in spans["filler"]):
            marked = [raw[start : end + 1] for _, start, end in spans["filler"]]
            if answer.filler in marked or not any(marked):
                return
            if _letters(answer.filler) not in map(_letters, marked):
                filler, text = quoted(answer.filler), quoted(marked[0])
                yield Severity.TOLERATED, f"the filler is {filler}, but its offsets hold {text}"


def _twins(docids: Iterable[str]) -> dict[str, str]:
    """From the id that another release would give a document, to the id cited."""
    return {
        twin: docid
        for docid in islice(docids, TWINS_SOUGHT)
        for suffix in ("", *GIGAWORD_RELEASES)
        if (twin := without_release(docid) + suffix) != docid
    }


def _letters(text: str) -> str:
    return "".join(html.unescape(text).casefold().split())
