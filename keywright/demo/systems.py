"""Invented slot-filling systems, and the truth against which simulated people judge them."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from annotator.kbp.answers import make_answer
from annotator.kbp.records import (
    CORRECT,
    INEXACT,
    REDUNDANT,
    WRONG,
    Query,
    Response,
    Run,
    Span,
    parse_spans,
)
from annotator.kbp.rules import Rules
from assessment.pool.items import Pooled
from keywright.demo.corpus import Library, Mention


class System(NamedTuple):
    """Each figure is a chance: to find an answer, to fall for a near miss, to overshoot a span."""

    team: str
    number: int
    finds: float
    fooled: float
    overshoots: float


SYSTEMS = (
    System("heron", 1, 0.70, 0.14, 0.05),
    System("heron", 2, 0.80, 0.34, 0.08),
    System("juniper", 1, 0.52, 0.08, 0.04),
    System("juniper", 2, 0.60, 0.22, 0.10),
    System("lantern", 1, 0.56, 0.50, 0.16),
    System("lantern", 2, 0.44, 0.36, 0.14),
    System("marmot", 1, 0.28, 0.05, 0.03),
    System("quince", 1, 0.40, 0.66, 0.25),
)


def by_answer(mentions: list[Mention]) -> list[list[Mention]]:
    """The mentions of each true answer, and of each false one."""
    groups = defaultdict(list)
    for mention in mentions:
        claim = mention.claim
        groups[claim.slot, claim.answer or claim.text].append(mention)
    return list(groups.values())


def overshot(mention: Mention, raw: str) -> tuple[str, Span]:
    """The filler with the word before it or, at the start of a sentence, the word after."""
    docid, start, end = mention.span
    if start > mention.sentence.start:
        start = max(raw.rfind(" ", 0, start - 1) + 1, mention.sentence.start)
    else:
        end = raw.index(" ", end + 3) - 1
    return raw[start : end + 1], Span(docid, start, end)


def system_run(system: System, library: Library, queries: list[Query], rules: Rules) -> Run:
    responses: list[Response] = []
    for query in queries:
        filled = set()
        groups = by_answer(library.about(query.name))
        Random(f"{system.team} {query.id}").shuffle(groups)
        for mentions in groups:
            claim = mentions[0].claim
            # A team's runs share their luck, and so most of their answers.
            chance = Random(f"{system.team} {query.id} {claim.slot} {claim.text}")
            ease = min(0.55 + 0.2 * len(mentions), 1.2)
            if chance.random() > ease * (system.finds if claim.answer else system.fooled):
                continue
            if rules.slots[claim.slot].single and claim.slot in filled:
                continue
            filled.add(claim.slot)
            mention = chance.choice([mentions[0], *mentions])
            filler, span = mention.filler, mention.span
            if chance.random() < system.overshoots and not rules.slots[claim.slot].is_date:
                filler, span = overshot(mention, library.documents[span.docid])
            answer = make_answer(
                rules, query.id, claim.slot, filler, [span], [mention.sentence], [mention.entity]
            )
            confidence = chance.betavariate(*((5, 2) if claim.answer else (3, 3)))
            responses.append(Response(answer, round(confidence, 2), len(responses) + 1))
    return Run(f"{system.team}{system.number}", system.team, responses)


class Truth:
    def __init__(self, library: Library) -> None:
        self.mentions = defaultdict(list)
        for mention in library.mentions:
            self.mentions[mention.span.docid, mention.claim.slot].append(mention)

    def of(self, item: Pooled) -> tuple[str, str | None]:
        """The right verdict and, if it accepts the item, the answer that it gives."""
        docid, start, end = parse_spans(item.filler_spans, item.docid)[0]
        for mention in self.mentions[docid, item.slot]:
            claim = mention.claim
            if claim.answer and start <= mention.span.end and mention.span.start <= end:
                if item.filler != mention.filler:
                    return INEXACT, None
                known = (claim.slot, claim.answer) in claim.subject.known_answers()
                return REDUNDANT if known else CORRECT, claim.answer
        return WRONG, None
