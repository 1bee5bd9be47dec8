"""Kits to work in."""

from annotator.fills.actions import add_fill
from annotator.kbp.records import Span
from annotator.kits.actions import assign_kits
from annotator.kits.clock import start_kit
from tests.campaigns import FIRST, offsets


def started_kit(coordinator, annotator, code="SF_1", now=None, **options):
    query = coordinator.campaign.queries.get(code=code)
    [kit] = assign_kits([(query, annotator.user)], actor=coordinator, **options)
    return start_kit(kit.pk, actor=annotator, now=now)


def span_of(text, docid=FIRST):
    return Span(docid, *offsets(docid, text))


def mark(kit, annotator, slot, text, docid=FIRST, **options):
    return add_fill(kit.pk, slot, span_of(text, docid), actor=annotator, **options)
