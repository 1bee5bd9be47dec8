"""Entity linking scores: accuracy, B-cubed and B-cubed+."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import asdict, dataclass
from math import fsum
from statistics import fmean, harmonic_mean
from typing import TypeVar

from annotator.kbp.links import GoldLink, same_link

Item = TypeVar("Item", bound=Hashable)


@dataclass(frozen=True)
class BCubed:
    precision: float | None
    recall: float | None
    f1: float | None


@dataclass(frozen=True)
class Accuracy:
    """`micro` weighs each query alike; `macro` each entity, be it a KB entry or a NIL cluster."""

    queries: int
    correct: int
    entities: int
    micro: float | None
    macro: float | None


@dataclass(frozen=True)
class LinkScore:
    overall: Accuracy
    unanswered: int
    b3: BCubed
    b3_plus: BCubed
    by_link: dict[str, Accuracy]
    by_type: dict[str, Accuracy]
    by_genre: dict[str, Accuracy]


def b_cubed(
    gold: Mapping[Item, Hashable],
    system: Mapping[Item, Hashable],
    credited: Collection[Item] | None = None,
) -> BCubed:
    """Compare two clusterings, each given as item -> cluster label.

    Precision averages over the system's items and recall over the gold's. An item that one side
    lacks earns nothing, and neither does one outside `credited`.
    """
    shared = gold.keys() & system.keys() if credited is None else credited
    overlaps = Counter((gold[item], system[item]) for item in shared)
    precision = _mean_overlap(((label, n) for (_, label), n in overlaps.items()), system)
    recall = _mean_overlap(((label, n) for (label, _), n in overlaps.items()), gold)
    if precision is None and recall is None:
        return BCubed(None, None, None)
    return BCubed(precision, recall, float(harmonic_mean([precision or 0, recall or 0])))


def _mean_overlap(
    overlaps: Iterable[tuple[Hashable, int]], clustering: Mapping[Item, Hashable]
) -> float | None:
    if not clustering:
        return None
    sizes = Counter(clustering.values())
    return fsum(n * n / sizes[label] for label, n in overlaps) / len(clustering)


def correct_queries(gold: Mapping[str, GoldLink], run: Mapping[str, str]) -> set[str]:
    return {
        query for query, row in gold.items() if query in run and same_link(row.link, run[query])
    }


def accuracy_by_entity(rows: Iterable[GoldLink], correct: Collection[str]) -> dict[str, float]:
    outcomes = defaultdict(list)
    for row in rows:
        outcomes[row.link].append(row.query in correct)
    return {link: fmean(right) for link, right in outcomes.items()}


def _accuracy(rows: Collection[GoldLink], correct: Collection[str]) -> Accuracy:
    if not rows:
        return Accuracy(0, 0, 0, None, None)
    right = sum(row.query in correct for row in rows)
    entities = accuracy_by_entity(rows, correct)
    return Accuracy(len(rows), right, len(entities), right / len(rows), fmean(entities.values()))


def score_links(gold: Mapping[str, GoldLink], run: Mapping[str, str]) -> LinkScore:
    """An unanswered query is wrong. Answers to queries outside the gold file are left out."""
    answers = {query: link for query, link in run.items() if query in gold}
    links = {query: row.link for query, row in gold.items()}
    correct = correct_queries(gold, answers)

    def split(group_of: Callable[[GoldLink], str]) -> dict[str, Accuracy]:
        groups = defaultdict(list)
        for row in gold.values():
            groups[group_of(row)].append(row)
        return {name: _accuracy(groups[name], correct) for name in sorted(groups) if name}

    return LinkScore(
        overall=_accuracy(gold.values(), correct),
        unanswered=len(gold) - len(answers),
        b3=b_cubed(links, answers),
        b3_plus=b_cubed(links, answers, correct),
        by_link=split(lambda row: "NIL" if row.is_nil else "KB"),
        by_type=split(lambda row: row.entity_type),
        by_genre=split(lambda row: row.genre),
    )


def paired_differences(
    gold: Mapping[str, GoldLink], first: Mapping[str, str], second: Mapping[str, str]
) -> list[float]:
    """First run's accuracy minus the second's, for each gold entity.

    The pairs are entities because the queries about one entity rise and fall together, and a test
    that took them as independent would find differences that are not there.
    """
    ours, theirs = (
        accuracy_by_entity(gold.values(), correct_queries(gold, run)) for run in (first, second)
    )
    return [ours[link] - theirs[link] for link in ours]


def summary(score: LinkScore) -> dict[str, object]:
    """A score under the names that the command and the API give it."""
    nothing = _accuracy([], [])
    return {
        "queries": score.overall.queries,
        "correct": score.overall.correct,
        "unanswered": score.unanswered,
        "accuracy": score.overall.micro,
        "kb_accuracy": score.by_link.get("KB", nothing).micro,
        "nil_accuracy": score.by_link.get("NIL", nothing).micro,
        "macro_accuracy": score.overall.macro,
        **{f"b3_{name}": value for name, value in asdict(score.b3).items()},
        **{f"b3_plus_{name}": value for name, value in asdict(score.b3_plus).items()},
        **{
            split: {group: asdict(part) for group, part in getattr(score, split).items()}
            for split in ("by_link", "by_type", "by_genre")
        },
    }
