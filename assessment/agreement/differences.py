"""The fills behind a figure of the annotators' agreement."""

from dataclasses import dataclass
from typing import Literal

from annotator.campaigns.models import Campaign
from annotator.kbp.records import Answer
from assessment.agreement.finds import Basis, Work, by_entity, finished_work
from assessment.methods.scoring.scorer import Scorer
from assessment.methods.scoring.tally import Result
from assessment.pool.digests import digest_of
from core.web.inputs import Paging


class Among(Paging):
    """Fills that only some `rivals` gave or, of `first`, what `failed` and what they `missed`."""

    about: Literal["rivals", "failed", "missed"] = "rivals"
    by: Basis = "string"
    first: str = ""
    second: str = ""


@dataclass(frozen=True)
class Difference:
    """`key` is the fill's case in the review queue."""

    key: str
    entity: str
    slot: str
    filler: str
    docid: str
    gave: list[str]
    lacked: list[str]


def differences(campaign: Campaign, among: Among) -> list[Difference]:
    works, scorer = finished_work(campaign)
    names = {among.first, among.second} - {""}
    if among.about != "rivals":
        theirs = [work for work in works if not names or work.kit.annotator.username in names]
        return _failed(theirs, scorer) if among.about == "failed" else _missed(theirs, scorer)
    if len(names) == 2:
        works = [work for work in works if work.kit.annotator.username in names]
    found = []
    for entity in by_entity(works):
        if names <= {work.kit.annotator.username for work in entity}:
            fills = {same: answer for work in entity for same, answer in work.by[among.by].items()}
            for same, answer in sorted(fills.items(), key=lambda fill: fill[1]):
                if lacked := [work for work in entity if same not in work.by[among.by]]:
                    gave = [work for work in entity if same in work.by[among.by]]
                    found.append(_difference(answer, gave, lacked))
    return found


def _failed(works: list[Work], scorer: Scorer) -> list[Difference]:
    return [
        _difference(outcome.response.answer, [work], [])
        for work in works
        for outcome in work.outcomes
        if outcome.result not in (*scorer.hits, Result.UNJUDGED)
    ]


def _missed(works: list[Work], scorer: Scorer) -> list[Difference]:
    found = []
    for person in dict.fromkeys(work.kit.annotator_id for work in works):
        theirs = {work.kit.query.code: work for work in works if work.kit.annotator_id == person}
        misses = scorer.misses(outcome for work in theirs.values() for outcome in work.outcomes)
        found += [
            _difference(answer, [], [theirs[answer.query]])
            for answer in sorted(row.answer for row in misses)
            if answer.query in theirs
        ]
    return found


def _difference(answer: Answer, gave: list[Work], lacked: list[Work]) -> Difference:
    givers, others = ([str(work.kit.annotator) for work in side] for side in (gave, lacked))
    entity = (gave or lacked)[0].kit.query.name
    return Difference(
        digest_of(answer), entity, answer.slot, answer.filler, answer.docid, givers, others
    )
