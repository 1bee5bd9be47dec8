"""Every fault of a run, including those that do not bear on its score."""

import html
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from annotator.kbp.answers import SpansByKind, count_faults, extent_faults, spans_of
from annotator.kbp.dates import is_normal_date
from annotator.kbp.records import Answer, Query, Response, Run
from annotator.kbp.rules import Rules
from annotator.kbp.runs import Finding, Severity, scan_run
from annotator.kbp.tables import LINES_NAMED, name_lines, quoted
from core.faults import Fault

# Raw text by document id, for those of the ids that the corpus has.
Texts = Callable[[set[str]], Mapping[str, str]]
Causes = Iterator[tuple[Severity, str]]


def validate_run(
    path: Path, rules: Rules, queries: Iterable[Query], texts: Texts | None = None
) -> tuple[Run, list[Finding]]:
    """What can be read of the run, and its faults in line order."""
    by_id = {query.id: query for query in queries}
    run, findings = scan_run(path, rules, by_id.values())
    spans = [spans_of(response.answer) for response in run.responses]
    documents: Mapping[str, str] = {}
    if texts:
        citing = _citing_lines(run.responses, spans)
        documents = texts(set(citing))
        missing = {docid: lines for docid, lines in citing.items() if docid not in documents}
        findings += [Finding(Severity.TOLERATED, fault) for fault in _missing(str(path), missing)]
    first_lines: dict[Answer, int] = {}
    for response, its_spans in zip(run.responses, spans, strict=True):
        answer, _, line = response
        causes = [*_check_line(response, its_spans, by_id[answer.query], rules)]
        if (first := first_lines.setdefault(answer, line)) != line:
            causes.append((Severity.TOLERATED, f"repeats line {first}"))
        if documents:
            causes += _check_offsets(answer, its_spans, documents, rules)
        findings += [Finding(severity, Fault(str(path), line, why)) for severity, why in causes]
    return run, sorted(findings, key=lambda finding: finding.fault.line or 0)


def cited_documents(answer: Answer, spans: SpansByKind) -> set[str]:
    return {answer.docid, *(span.docid for kind in spans.values() for span in kind)}


def _citing_lines(
    responses: Iterable[Response], spans: Iterable[SpansByKind]
) -> dict[str, list[int]]:
    citing = defaultdict(list)
    for (answer, _, line), its_spans in zip(responses, spans, strict=True):
        for docid in cited_documents(answer, its_spans):
            citing[docid].append(line)
    return citing


def _missing(file: str, citing: Mapping[str, list[int]]) -> list[Fault]:
    """A few missing documents are slips in the run. Many are one fact about the corpus."""
    if len(citing) <= LINES_NAMED:
        return [
            Fault(file, line, f"the corpus has no document {docid}")
            for docid, lines in citing.items()
            for line in lines
        ]
    numbers = sorted({line for lines in citing.values() for line in lines})
    cause = f"the corpus lacks {len(citing):,} cited documents, such as {min(citing)}"
    return [Fault(file, None, f"{cause}, so offsets were not checked on {name_lines(numbers)}")]


def _check_line(response: Response, spans: SpansByKind, query: Query, rules: Rules) -> Causes:
    for cause in count_faults(rules, spans):
        yield Severity.INVALID, cause
    for cause in (*extent_faults(rules, spans), *_oddities(response, query, rules)):
        yield Severity.TOLERATED, cause


def _oddities(response: Response, query: Query, rules: Rules) -> Iterator[str]:
    answer, confidence, _ = response
    slot = rules.slots[answer.slot]
    if slot.entity_type != query.entity_type:
        yield f"{slot.name} is not a slot of {query.id}, which is {query.entity_type}; not counted"
    elif slot.name in query.ignore:
        yield f"{query.id} ignores {slot.name}; not counted"
    if not answer.filler:
        yield "the filler is empty"
    elif slot.is_date and rules.normalises_dates and not is_normal_date(answer.filler):
        yield f"the date {quoted(answer.filler)} is not yyyy-mm-dd, with X for what is unknown"
    if confidence is not None and not 0 <= confidence <= 1:
        yield f"the confidence {confidence} is not between 0 and 1"
    # An alternate name needs no evidence beyond itself.
    needs_justification = not slot.name.endswith(":alternate_names")
    if rules.spans.justification and needs_justification and not answer.justification_spans:
        yield "the justification has no offsets"
    if rules.spans.justification and not answer.filler_spans:
        yield "the filler has no offsets"


def _check_offsets(
    answer: Answer, spans: SpansByKind, documents: Mapping[str, str], rules: Rules
) -> Causes:
    for kind, given in spans.items():
        for docid, start, end in given:
            # Many runs give an exclusive end, which may equal the length.
            if docid in documents and max(start, end) > len(documents[docid]):
                length = len(documents[docid])
                cause = (
                    f"the {kind} span {start}-{end} runs past the {length} characters of {docid}"
                )
                yield Severity.INVALID, cause
    marked = [documents.get(docid, "")[start : end + 1] for docid, start, end in spans["filler"]]
    # Values and strings may be normalised, but a name is given as it is written.
    is_name = rules.slots[answer.slot].content == "name"
    if is_name and any(marked) and _letters(answer.filler) not in map(_letters, marked):
        cause = f"the filler is {quoted(answer.filler)}, but its offsets hold {quoted(marked[0])}"
        yield Severity.TOLERATED, cause


def _letters(text: str) -> str:
    return "".join(html.unescape(text).casefold().split())
