"""Turning marked spans into an `Answer`, and holding spans to the year's limits."""

from collections.abc import Mapping, Sequence

from annotator.kbp.records import Answer, Span, format_spans, parse_spans
from annotator.kbp.rules import Rules

SpansByKind = Mapping[str, Sequence[Span]]


def make_answer(
    rules: Rules,
    query_id: str,
    slot: str,
    filler: str,
    filler_spans: Sequence[Span],
    justification_spans: Sequence[Span] = (),
    entity_spans: Sequence[Span] = (),
) -> Answer:
    """The answer that reading this fill from the year's run or key file would give.

    Spans that the year's files cannot hold are left out. With no justification, the filler's
    own spans stand for it.
    """
    named = rules.spans_name_documents
    docid = filler_spans[0].docid

    def kept(spans: Sequence[Span], limit: int) -> list[Span]:
        return [span for span in spans if named or span.docid == docid][:limit]

    limits = rules.spans
    justification = kept(justification_spans, limits.justification) or kept(
        filler_spans, limits.justification
    )
    return Answer(
        query_id,
        slot,
        " ".join(filler.split()),
        min(justification).docid if named else docid,
        format_spans(kept(filler_spans, limits.filler), with_docids=named),
        format_spans(kept(entity_spans, limits.entity), with_docids=named),
        format_spans(justification, with_docids=named),
    )


def check_spans(
    rules: Rules,
    filler_spans: Sequence[Span],
    justification_spans: Sequence[Span] = (),
    entity_spans: Sequence[Span] = (),
) -> list[str]:
    """Each way in which the spans break the year's limits, as a phrase. Empty if there is none."""
    spans = {"filler": filler_spans, "justification": justification_spans, "entity": entity_spans}
    return count_faults(rules, spans) + extent_faults(rules, spans)


def spans_of(answer: Answer) -> SpansByKind:
    return {
        "filler": parse_spans(answer.filler_spans, answer.docid),
        "justification": parse_spans(answer.justification_spans, answer.docid),
        "entity": parse_spans(answer.entity_spans, answer.docid),
    }


def count_faults(rules: Rules, spans: SpansByKind) -> list[str]:
    return [
        f"the {rules.year} rules allow {most or 'no'} {kind} span{'s' * (most != 1)},"
        f" and this has {len(given)}"
        for kind, given in spans.items()
        if len(given) > (most := getattr(rules.spans, kind))
    ]


def extent_faults(rules: Rules, spans: SpansByKind) -> list[str]:
    longest = rules.spans.length
    causes = []
    for kind, given in spans.items():
        for _, start, end in given:
            if end < start:
                causes.append(f"the {kind} span {start}-{end} ends before it starts")
            elif longest and end - start + 1 > longest:
                causes.append(
                    f"the {kind} span {start}-{end} has {end - start + 1} characters;"
                    f" the {rules.year} rules allow {longest}"
                )
    justifying = {span.docid for span in spans["justification"]}
    cited = {span.docid for given in spans.values() for span in given}
    if not rules.spans_name_documents and len(cited) > 1:
        causes.append(f"the {rules.year} rules need all spans to be in one document")
    elif justifying and cited != justifying:
        causes.append("the filler must be in one of the justification's documents")
    return causes
