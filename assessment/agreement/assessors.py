"""How far the assessors agree: overall, and by person, pair, slot and week."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, combinations

from annotator.campaigns.models import Campaign
from assessment.agreement.classes import Grouping, Pair, groupings_by_pair
from assessment.agreement.judged import Judged, Judgments, LeftOut, Scope, Votes, blind_judgments
from assessment.methods.agreement import coefficients
from assessment.methods.agreement.classes import class_agreement
from assessment.methods.agreement.coefficients import Agreement
from assessment.methods.agreement.errors import error_rates, standing_out
from assessment.methods.agreement.estimate import Estimate, proportion, undefined
from assessment.pool.models import UNSURE, VERDICTS

LABELS = (*VERDICTS, UNSURE)


@dataclass(frozen=True)
class AssessorRow:
    """`overruled` is the share of their adjudicated judgments that the decision went against."""

    username: str
    name: str
    items: int
    disagreements: int
    unsure: int
    error_rate: Estimate
    stands_out: bool
    overruled: Estimate


@dataclass(frozen=True)
class PairRow:
    first: str
    second: str
    names: str
    agreement: Agreement
    cohen: Estimate
    classes: Estimate


@dataclass(frozen=True)
class PartRow:
    name: str
    agreement: Agreement


@dataclass(frozen=True)
class Confusion:
    """Counts of pairs of judgments, by verdict. It is symmetric unless it names two people."""

    rows: str
    columns: str
    cells: dict[str, dict[str, int]]


@dataclass(frozen=True)
class AssessorReport:
    """`patterns` counts items by the verdicts that they got, such as CCCWU."""

    overall: Agreement
    cohen: Estimate
    classes: Estimate
    left_out: LeftOut
    confusion: Confusion
    patterns: dict[str, int]
    assessors: list[AssessorRow]
    pairs: list[PairRow]
    slots: list[PartRow]
    weeks: list[PartRow]


def pattern_of(verdicts: tuple[str, ...]) -> str:
    return "".join(sorted(verdicts, key=LABELS.index))


def assessor_report(
    campaign: Campaign, scope: Scope | None = None, judgments: Judgments | None = None
) -> AssessorReport:
    scope = scope or Scope()
    judgments = judgments or blind_judgments(campaign, scope.targeted)
    judged = judgments.within(scope)
    alike = Counter(judged.values())
    units: Counter[tuple[str, ...]] = Counter()
    by_pair: defaultdict[Pair, Counter[tuple[str, ...]]] = defaultdict(Counter)
    patterns: Counter[str] = Counter()
    for one, times in alike.items():
        units[one.verdicts] += times
        for (first, said), (second, replied) in combinations(one.votes, 2):
            by_pair[first, second][said, replied] += times
    for unit, times in units.items():
        patterns[pattern_of(unit)] += times
    groupings = groupings_by_pair(campaign, judged)
    pairs = [
        _pair_row(judgments, pair, theirs, groupings.get(pair, []))
        for pair, theirs in by_pair.items()
    ]
    if len(pairs) == 1:
        cohen, classes = pairs[0].cohen, pairs[0].classes
    else:
        reason = "It is for two people: see each pair." if pairs else coefficients.NOTHING_SHARED
        cohen, classes = undefined(reason), class_agreement(chain(*groupings.values()))
    chosen = judgments.chosen(scope)
    people = chosen if len(chosen) == 2 else next(iter(by_pair)) if len(pairs) == 1 else ()
    return AssessorReport(
        overall=coefficients.summarise(units),
        cohen=cohen,
        classes=classes,
        left_out=judgments.left_out,
        confusion=_confusion(units, [*people], judgments),
        patterns=dict(patterns.most_common()),
        assessors=_assessor_rows(judgments, scope),
        pairs=sorted(pairs, key=lambda row: (row.agreement.raw.value or 0, row.names)),
        slots=sorted(
            _parts(alike, lambda one: one.slot), key=lambda row: -row.agreement.disagreements
        ),
        weeks=_parts(alike, lambda one: one.week.isoformat()),
    )


def _pair_row(
    judgments: Judgments, pair: Pair, units: Counter[tuple[str, ...]], groupings: list[Grouping]
) -> PairRow:
    first, second = (judgments.people[person] for person in pair)
    return PairRow(
        first.username,
        second.username,
        f"{first} and {second}",
        coefficients.summarise(units),
        coefficients.cohen_kappa(units),
        class_agreement(groupings),
    )


def _parts(alike: Counter[Judged], name_of: Callable[[Judged], str]) -> list[PartRow]:
    parts: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for one, times in alike.items():
        parts[name_of(one)][tuple(sorted(one.verdicts))] += times
    return [PartRow(name, coefficients.summarise(parts[name])) for name in sorted(parts)]


def _confusion(units: Counter[tuple[str, ...]], pair: list[int], judgments: Judgments) -> Confusion:
    counts = coefficients.confusion(units)
    if pair:
        step = 1 if pair[0] < pair[1] else -1
        counts = Counter({(unit[::step][0], unit[::step][1]): n for unit, n in units.items()})
    shown = LABELS if any(UNSURE in unit for unit in units) else VERDICTS
    rows, columns = [judgments.people[person].username for person in pair] or ("", "")
    return Confusion(rows, columns, {a: {b: counts[a, b] for b in shown} for a in shown})


def _assessor_rows(judgments: Judgments, scope: Scope) -> list[AssessorRow]:
    """Rates are estimated from everyone's judgments, whichever people the scope shows."""
    judged = judgments.within(Scope(slot=scope.slot, week=scope.week))
    sure: Counter[Votes] = Counter()
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for votes, times in Counter(one.votes for one in judged.values()).items():
        sure[tuple([vote for vote in votes if vote[1] != UNSURE])] += times
        split = len({verdict for _, verdict in votes}) > 1
        for person, verdict in votes:
            counts[person]["items"] += times
            counts[person]["disagreements"] += times * split
            counts[person]["unsure"] += times * (verdict == UNSURE)
    for item in judged.keys() & judgments.decided.keys():
        for person, verdict in judged[item].votes:
            counts[person]["decided"] += verdict != UNSURE
            counts[person]["overruled"] += verdict not in (UNSURE, judgments.decided[item])
    rates = error_rates(sure)
    careless = standing_out(rates)
    chosen = judgments.chosen(scope)
    rows = [
        AssessorRow(
            judgments.people[person].username,
            str(judgments.people[person]),
            theirs["items"],
            theirs["disagreements"],
            theirs["unsure"],
            rates.get(person, undefined("On each shared item, one of the two was unsure.")),
            person in careless,
            proportion(theirs["overruled"], theirs["decided"], "None of theirs was adjudicated."),
        )
        for person, theirs in counts.items()
        if not chosen or person in chosen
    ]
    return sorted(rows, key=lambda row: (-(row.error_rate.value or 0), row.name))
