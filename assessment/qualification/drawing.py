"""Drawing judged items that people can be measured against."""

import random
from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from annotator.campaigns.models import Campaign
from assessment.pool.models import KEY_PURPOSES, VERDICTS, Item, Judgment, Purpose
from core.prepared import holds
from search.corpus.models import Document


class Drawn(NamedTuple):
    id: int
    query: int
    slot: str
    verdict: str
    readable: bool
    trusted: bool


def draw(campaign: Campaign, items: QuerySet[Item], count: int) -> list[Drawn]:
    """Items spread over verdicts, slots and entities, so that no one answer passes.

    Within a verdict, those that were adjudicated or judged alike twice come first. Those that are
    flagged or that people disagree on are left out, and those whose document is missing come last.
    """
    said = Judgment.objects.current().filter(item=OuterRef("pk"), purpose__in=KEY_PURPOSES)
    adjudicated = Exists(said.filter(purpose=Purpose.ADJUDICATION))
    doubted = Exists(said.filter(~Q(verdict=OuterRef("verdict")) | Q(flagged=True)))
    twice = Exists(said.values("item").annotate(votes=Count("pk")).filter(votes__gt=1))
    readable = Exists(Document.objects.filter(corpus=campaign.corpus_id, docid=OuterRef("docid")))
    fit = items.filter(adjudicated | ~doubted, verdict__in=VERDICTS)
    rows = fit.values_list("pk", "query", "slot", "verdict", readable, holds(adjudicated | twice))
    drawn = [Drawn(*row) for row in rows]
    random.shuffle(drawn)
    drawn = _in_turns(drawn, "query")
    drawn = _in_turns(drawn, "verdict", "slot")
    drawn.sort(key=lambda one: (not one.readable, not one.trusted))
    return sorted(_in_turns(drawn, "verdict"), key=lambda one: not one.readable)[:count]


def _in_turns(drawn: list[Drawn], *fields: str) -> list[Drawn]:
    """The first of each group, then the second of each, and so on."""
    taken: Counter[Hashable] = Counter()

    def turn(one: Drawn) -> int:
        group = tuple(getattr(one, name) for name in fields)
        taken[group] += 1
        return taken[group]

    return sorted(drawn, key=turn)
