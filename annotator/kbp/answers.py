"""Turning marked spans into an `Answer`, and holding spans to the year's limits."""

from collections.abc import Sequence

from annotator.kbp.records import Answer, Span, format_spans
from annotator.kbp.rules import Rules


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
    limits = rules.spans
    causes = []
    for kind, spans, most in (
        ("filler", filler_spans, limits.filler),
        ("justification", justification_spans, limits.justification),
        ("entity", entity_spans, limits.entity),
    ):
        if len(spans) > most:
            causes.append(
                f"the {rules.year} rules allow {most or 'no'} {kind} span{'s' * (most != 1)},"
                f" and this has {len(spans)}"
            )
        for _, start, end in spans:
            if end < start:
                causes.append(f"the {kind} span {start}-{end} ends before it starts")
            elif limits.length and end - start + 1 > limits.length:
                causes.append(
                    f"the {kind} span {start}-{end} has {end - start + 1} characters;"
                    f" the {rules.year} rules allow {limits.length}"
                )
    justifying = {span.docid for span in justification_spans}
    others = {span.docid for span in (*filler_spans, *entity_spans)}
    if not rules.spans_name_documents and len(justifying | others) > 1:
        causes.append(f"the {rules.year} rules need all spans to be in one document")
    elif justifying and not others <= justifying:
        causes.append("the filler must be in one of the justification's documents")
    return causes
