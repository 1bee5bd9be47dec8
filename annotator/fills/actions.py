"""Adding, changing and removing fills. Each write carries a key, which makes a retry harmless."""

from collections.abc import Sequence
from datetime import datetime
from uuid import uuid4

from annotator.campaigns.models import Member
from annotator.fills import checks, provenance
from annotator.fills.dates import normalise_date
from annotator.fills.models import Fill, NoAnswer
from annotator.fills.names import mentions_in
from annotator.kbp.records import Span
from annotator.kits.clock import writing
from annotator.kits.models import Kit
from core.faults import Conflict, Missing
from search.corpus.documents import get_document, raw_texts
from search.corpus.models import Document
from search.text import collapse


def add_fill(
    kit_id: int,
    slot: str,
    span: Span,
    *,
    filler: str | None = None,
    justification: Sequence[Span] | None = None,
    from_help: bool = False,
    replaces: tuple[str, int] | None = None,
    key: str | None = None,
    actor: Member,
    now: datetime | None = None,
) -> Fill:
    """The filler and the justification are proposed from the text unless they are given.

    `replaces` is the key and version of a fill to remove in the same step.
    """
    key = key or uuid4().hex
    with writing(kit_id, key, actor=actor, now=now) as (kit, is_new):
        if not is_new:
            return fill_of(kit, key)
        rules, document = kit.campaign.rules, get_document(kit.campaign.corpus_id, span.docid)
        fill = Fill(
            kit=kit,
            key=key,
            slot=slot,
            **span._asdict(),
            source_text=checks.text_at(span, {span.docid: document.raw}),
            found_at_seconds=kit.used_seconds,
            from_help=from_help and kit.campaign.offers_help,
        )
        if justification is None:
            justification = provenance.justification_for(document.raw, span, rules.spans)
        fill.justification = list(justification)
        if rules.spans.entity:
            fill.mentions = provenance.nearest_mention(span, mentions_in(document.raw, kit))
        if replaces:
            replaced = current_fill(kit, *replaces)
            replaced.removed = True
            replaced.save()
            log(replaced, "fill.removed", actor)
        settle(kit, fill, filler or fill.source_text, document)
        log(fill, "fill.added", actor)
        return fill


def change_fill(
    kit_id: int,
    fill_key: str,
    version: int,
    *,
    filler: str | None = None,
    slot: str | None = None,
    justification: Sequence[Span] | None = None,
    removed: bool | None = None,
    key: str | None = None,
    actor: Member,
    now: datetime | None = None,
) -> Fill:
    """Edit, move, remove or restore the fill, if it still has that version. Its span stays."""
    with writing(kit_id, key or uuid4().hex, actor=actor, now=now) as (kit, is_new):
        if not is_new:
            return fill_of(kit, fill_key)
        fill = current_fill(kit, fill_key, version)
        was_removed = fill.removed
        fill.removed = was_removed if removed is None else removed
        if fill.removed:
            fill.save()
            log(fill, "fill.removed", actor)
            return fill
        fill.slot = slot or fill.slot
        if justification is not None:
            fill.justification = list(justification)
        document = get_document(kit.campaign.corpus_id, fill.docid)
        settle(kit, fill, fill.filler if filler is None else filler, document)
        log(fill, "fill.restored" if was_removed else "fill.changed", actor)
        return fill


def mark_no_answer(
    kit_id: int,
    slot: str,
    marked: bool = True,
    *,
    key: str | None = None,
    actor: Member,
    now: datetime | None = None,
) -> None:
    with writing(kit_id, key or uuid4().hex, actor=actor, now=now) as (kit, is_new):
        if not is_new:
            return
        label = checks.open_slot(kit, slot).label
        if not marked:
            kit.no_answers.filter(slot=slot).delete()
        elif kit.fills.filter(slot=slot, removed=False).exists():
            raise Conflict(f"{label} has an answer. Remove it first.")
        else:
            NoAnswer.objects.get_or_create(kit=kit, slot=slot)
        kit.log("no_answer.marked" if marked else "no_answer.unmarked", actor, slot=slot)


def fill_of(kit: Kit, key: str) -> Fill:
    if not (fill := kit.fills.filter(key=key).first()):
        raise Missing("This kit has no such fill.")
    return fill


def current_fill(kit: Kit, key: str, version: int) -> Fill:
    """The fill, moved on to its next version."""
    fill = fill_of(kit, key)
    if fill.version != version:
        raise Conflict(f"“{fill.filler}” has been changed elsewhere, so this change was not made.")
    fill.version += 1
    return fill


def settle(kit: Kit, fill: Fill, filler: str, document: Document) -> None:
    """Give the fill its filler in the year's form, check all of it, and save it."""
    campaign, slot = kit.campaign, checks.open_slot(kit, fill.slot)
    checks.hold_slot(kit, slot)
    filler = collapse(filler)
    fill.date_spans = []
    if slot.is_date and campaign.rules.normalises_dates:
        is_news = slot.name != "per:date_of_birth"
        filler = date.text if (date := normalise_date(filler, document.date, is_news)) else filler
        source = normalise_date(fill.source_text, document.date, is_news)
        relative = source and source.uses_document_date and not filler.startswith("XXXX")
        if relative and document.date and campaign.rules.spans.filler > 1:
            fill.date_spans = provenance.own_date_span(document.raw, fill.docid, document.date)
    checks.check_filler(kit, slot, filler)
    fill.filler, fill.folded, fill.single = filler, checks.fold(filler), slot.single
    fill.guideline_version = campaign.guideline_version(slot.name)
    elsewhere = {span.docid for span in fill.justification_spans} - {fill.docid}
    texts = raw_texts(campaign.corpus_id, elsewhere) | {fill.docid: document.raw}
    checks.check_provenance(kit, fill)
    fill.quotes = [checks.text_at(span, texts) for span in fill.justification_spans]
    others = kit.fills.filter(slot=slot.name, removed=False).exclude(key=fill.key)
    checks.check_room(slot, fill, list(others))
    fill.save()
    kit.no_answers.filter(slot=slot.name).delete()


def log(fill: Fill, kind: str, actor: Member) -> None:
    fill.kit.log(
        kind,
        actor,
        fill=fill.pk,
        slot=fill.slot,
        filler=fill.filler,
        span=fill.span,
        justification=fill.justification,
    )
