"""What each annotator found in each finished kit, and what the key says of it."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from annotator.campaigns.models import Campaign
from annotator.fills.responses import answer_of, finished_fills
from annotator.kbp.records import ACCEPTED, Answer, Response
from annotator.kits.models import Kit
from assessment.methods.scoring.scorer import Outcome, Scorer
from assessment.pool.key import key_rows
from assessment.review.rivals import complete_kits

Basis = Literal["string", "span", "class"]
BASES: tuple[Basis, ...] = ("string", "span", "class")


class Find(NamedTuple):
    answer: Answer
    seconds: float


@dataclass(frozen=True)
class Work:
    """`by` has a kit's fills under what makes two of them the same, for each basis."""

    kit: Kit
    finds: list[Find]
    outcomes: list[Outcome]
    by: dict[Basis, dict[Hashable, Answer]]


def finished_work(campaign: Campaign) -> tuple[list[Work], Scorer]:
    kits = complete_kits(campaign).select_related("query", "annotator").order_by("annotator", "pk")
    works = {kit.pk: Work(kit, [], [], {basis: {} for basis in BASES}) for kit in kits}
    for fill in finished_fills(campaign).select_related(None):
        if work := works.get(fill.kit_id):
            fill.kit = work.kit
            answer = answer_of(fill, campaign.rules)
            work.finds.append(Find(answer, fill.found_at_seconds))
            work.by["string"][*answer[:2], fill.folded] = answer
            work.by["span"][*answer[:2], fill.span] = answer
    queries = {work.kit.query_id: work.kit.query.record for work in works.values()}
    scorer = Scorer(campaign.rules, queries.values(), key_rows(campaign) if works else [])
    for work in works.values():
        work.outcomes.extend(scorer.outcomes(Response(find.answer, 1, 0) for find in work.finds))
        for response, _, row in work.outcomes:
            if row and row.verdict in ACCEPTED:
                work.by["class"][*row.answer[:2], row.class_number] = response.answer
    return list(works.values()), scorer


def by_entity(works: list[Work]) -> list[list[Work]]:
    """The kits of each entity that two or more people finished, in the order of their ids."""
    entities = defaultdict(list)
    for work in works:
        entities[work.kit.query_id].append(work)
    return [entities[query] for query in sorted(entities) if len(entities[query]) > 1]
