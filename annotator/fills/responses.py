"""Finished fills, as the lines of a run."""

from django.db.models import QuerySet

from annotator.campaigns.models import Campaign
from annotator.fills.models import Fill
from annotator.kbp.answers import make_answer
from annotator.kbp.records import Answer, Response
from annotator.kbp.rules import Rules
from core.people.models import User


def finished_fills(campaign: Campaign) -> QuerySet[Fill]:
    """Practice is left out. A reopened kit stays in, so that its run does not shrink meanwhile."""
    return Fill.objects.filter(
        kit__campaign=campaign, kit__practice=False, kit__finished__isnull=False, removed=False
    ).select_related("kit__query")


def answer_of(fill: Fill, rules: Rules) -> Answer:
    return make_answer(
        rules,
        fill.kit.query.code,
        fill.slot,
        fill.filler,
        fill.filler_spans,
        fill.justification_spans,
        fill.entity_spans,
    )


def finished_responses(campaign: Campaign, annotator: User | int) -> list[Response]:
    fills = finished_fills(campaign).filter(kit__annotator=annotator).order_by("kit", "pk")
    return [
        Response(answer_of(fill, campaign.rules), 1.0, line) for line, fill in enumerate(fills, 1)
    ]
