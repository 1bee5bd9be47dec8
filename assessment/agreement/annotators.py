"""How far the annotators agree, how good each is, and whether more people or time would help."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import combinations
from math import ceil

from annotator.campaigns.models import Campaign
from annotator.kbp.records import ACCEPTED
from annotator.kits.models import Ending
from assessment.agreement.finds import BASES, Basis, Work, by_entity, finished_work
from assessment.methods.agreement.estimate import Estimate, proportion
from assessment.methods.agreement.fills import Overlap, Saturation, overlap, pairwise_f1, saturation
from assessment.methods.scoring.scorer import Scorer
from assessment.methods.scoring.tally import Tally

TIME_STEPS = 12


@dataclass(frozen=True)
class AnnotatorRow:
    """Scored as a run, on their own entities. Precision leaves out the unjudged fills."""

    username: str
    name: str
    kits: int
    minutes: float
    fills: int
    unjudged: int
    precision: Estimate
    recall: Estimate


@dataclass(frozen=True)
class AnnotatorPair:
    first: str
    second: str
    names: str
    entities: int
    by: dict[str, Overlap]


@dataclass(frozen=True)
class Curve:
    """Over the entities that exactly `saturation.people` annotators finished."""

    entities: int
    saturation: Saturation


@dataclass(frozen=True)
class Moment:
    minute: float
    fills_per_kit: float
    share: float
    kits_at_work: int


@dataclass(frozen=True)
class FillsLeftOut:
    """`unjudged` and `rejected` count fills of shared entities, and are left out by class only."""

    single_entities: int
    unfinished_kits: int
    handed_on_kits: int
    unjudged: int
    rejected: int


@dataclass(frozen=True)
class AnnotatorReport:
    """`overall` and `curves` are by basis: string, span and class."""

    entities: int
    overall: dict[str, Overlap]
    left_out: FillsLeftOut
    annotators: list[AnnotatorRow]
    pairs: list[AnnotatorPair]
    curves: dict[str, list[Curve]]
    time: list[Moment]


def annotator_report(campaign: Campaign) -> AnnotatorReport:
    works, scorer = finished_work(campaign)
    shared = by_entity(works)
    pairs = _pairs(shared)
    compared = [work for entity in shared for work in entity]
    rows = [outcome.row for work in compared for outcome in work.outcomes]
    kits = campaign.kits.filter(practice=False)
    handed_on = kits.filter(ending=Ending.REASSIGNED).count()
    return AnnotatorReport(
        entities=len(shared),
        overall={basis: _summed([pair.by[basis] for pair in pairs]) for basis in BASES},
        left_out=FillsLeftOut(
            single_entities=len(works) - len(compared),
            unfinished_kits=kits.count() - handed_on - len(works),
            handed_on_kits=handed_on,
            unjudged=rows.count(None),
            rejected=sum(row.verdict not in ACCEPTED for row in rows if row),
        ),
        annotators=_annotators(works, scorer),
        pairs=pairs,
        curves={basis: _curves(shared, basis) for basis in BASES},
        time=_moments(works),
    )


def _summed(parts: list[Overlap]) -> Overlap:
    return overlap(
        sum(part.both for part in parts),
        sum(part.only_first for part in parts),
        sum(part.only_second for part in parts),
    )


def _pairs(shared: list[list[Work]]) -> list[AnnotatorPair]:
    meetings = defaultdict(list)
    for entity in shared:
        for one, other in combinations(entity, 2):
            meetings[one.kit.annotator, other.kit.annotator].append((one.by, other.by))
    pairs = [
        AnnotatorPair(
            first.username,
            second.username,
            f"{first} and {second}",
            len(met),
            {
                basis: _summed([pairwise_f1(a[basis].keys(), b[basis].keys()) for a, b in met])
                for basis in BASES
            },
        )
        for (first, second), met in meetings.items()
    ]
    return sorted(pairs, key=lambda pair: pair.names)


def _annotators(works: list[Work], scorer: Scorer) -> list[AnnotatorRow]:
    in_key: Counter[str] = Counter()
    for (query, _), answers in scorer.reference.counts.items():
        in_key[query] += answers
    by_person = defaultdict(list)
    for work in works:
        by_person[work.kit.annotator].append(work)
    rows = []
    for person, theirs in by_person.items():
        reference = sum(in_key[work.kit.query.code] for work in theirs)
        results = (outcome.result for work in theirs for outcome in work.outcomes)
        tally = Tally.of(results, reference, scorer.hits)
        judged = tally.responses - tally.unjudged
        rows.append(
            AnnotatorRow(
                person.username,
                str(person),
                len(theirs),
                sum(work.kit.used_seconds for work in theirs) / 60,
                sum(len(work.finds) for work in theirs),
                tally.unjudged,
                proportion(tally.hits, judged, "None of their fills is judged."),
                # The official count of answers merges classes that hits do not.
                proportion(min(tally.hits, reference), reference, "The key has no answer yet."),
            )
        )
    return sorted(rows, key=lambda row: row.name)


def _curves(shared: list[list[Work]], basis: Basis) -> list[Curve]:
    curves = []
    for size in sorted(set(map(len, shared))):
        entities = [entity for entity in shared if len(entity) == size]
        # The curve averages over people, so who stands in which place does not matter.
        places: list[set[Hashable]] = [
            {find for work in place for find in work.by[basis]}
            for place in zip(*entities, strict=True)
        ]
        curves.append(Curve(len(entities), saturation(places)))
    return curves


def _moments(works: list[Work]) -> list[Moment]:
    found = sorted(find.seconds / 60 for work in works for find in work.finds)
    if not found:
        return []
    used = [work.kit.used_seconds / 60 for work in works]
    longest = max(*used, found[-1], 1)
    step = ceil(longest / TIME_STEPS)
    return [
        Moment(
            minute,
            (fills := bisect_right(found, minute)) / len(works),
            fills / len(found),
            sum(minutes > minute - step for minutes in used),
        )
        for minute in range(step, ceil(longest) + step, step)
    ]
