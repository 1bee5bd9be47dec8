"""Entity linking scores: accuracy, B-cubed and B-cubed+."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import compress
from math import fsum
from statistics import fmean, harmonic_mean
from typing import Any, TypeVar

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


NO_QUERIES = Accuracy(0, 0, 0, None, None)


def b_cubed(gold: Mapping[Item, Hashable], system: Mapping[Item, Hashable]) -> BCubed:
    """Compare two clusterings, each given as item -> cluster label.

    Precision averages over the system's items and recall over the gold's. An item that one side
    lacks earns nothing.
    """
    shared = ((label, system[item]) for item, label in gold.items() if item in system)
    return _b_cubed(shared, Counter(gold.values()), Counter(system.values()))


def _b_cubed(
    credited: Iterable[tuple[Any, Any]], gold_sizes: Counter[Any], system_sizes: Counter[Any]
) -> BCubed:
    """`credited` has the gold and the system label of each item that may earn anything."""
    overlaps = Counter(credited)

    def mean_overlap(side: int, sizes: Counter[Any]) -> float | None:
        earned = fsum([n * n / sizes[labels[side]] for labels, n in overlaps.items()])
        return earned / sizes.total() if sizes else None

    precision, recall = mean_overlap(1, system_sizes), mean_overlap(0, gold_sizes)
    if precision is None and recall is None:
        return BCubed(None, None, None)
    return BCubed(precision, recall, float(harmonic_mean([precision or 0, recall or 0])))


class _Part:
    """Some of the gold file's queries, by their places in it."""

    def __init__(self, rows: Sequence[GoldLink], places: Sequence[int]) -> None:
        self.places = places
        self.links = [rows[place].link for place in places]
        self.sizes = Counter(self.links)

    def by_entity(self, right: Sequence[bool]) -> list[float]:
        found = Counter(compress(self.links, map(right.__getitem__, self.places)))
        return [found.get(link, 0) / size for link, size in self.sizes.items()]

    def accuracy(self, right: Sequence[bool]) -> Accuracy:
        if not (size := len(self.places)):
            return NO_QUERIES
        correct = sum(map(right.__getitem__, self.places))
        macro = fmean(self.by_entity(right))
        return Accuracy(size, correct, len(self.sizes), correct / size, macro)


class LinkScorer:
    """Indexes a gold file once, to score any number of runs."""

    def __init__(self, gold: Mapping[str, GoldLink]) -> None:
        rows = list(gold.values())

        def split(group_of: Callable[[GoldLink], str]) -> dict[str, _Part]:
            groups = defaultdict(list)
            for place, row in enumerate(rows):
                groups[group_of(row)].append(place)
            return {name: _Part(rows, groups[name]) for name in sorted(groups) if name}

        self._queries = list(gold)
        self._whole = _Part(rows, range(len(rows)))
        self._splits = [
            split(lambda row: "NIL" if row.is_nil else "KB"),
            split(lambda row: row.entity_type),
            split(lambda row: row.genre),
        ]

    def _marked(self, run: Mapping[str, str]) -> tuple[list[str | None], list[bool]]:
        """The run's answer to each query, and whether it is right."""
        answers = list(map(run.get, self._queries))
        pairs = zip(self._whole.links, answers, strict=True)
        return answers, [answer is not None and same_link(link, answer) for link, answer in pairs]

    def score(self, run: Mapping[str, str]) -> LinkScore:
        """An unanswered query is wrong. Answers to queries outside the gold file are left out."""
        answers, right = self._marked(run)
        pairs = list(zip(self._whole.links, answers, strict=True))
        answered = [answer is not None for answer in answers]
        sizes = self._whole.sizes, Counter(compress(answers, answered))
        return LinkScore(
            self._whole.accuracy(right),
            answers.count(None),
            _b_cubed(compress(pairs, answered), *sizes),
            _b_cubed(compress(pairs, right), *sizes),
            *({name: part.accuracy(right) for name, part in of.items()} for of in self._splits),
        )

    def by_entity(self, run: Mapping[str, str]) -> list[float]:
        """The run's accuracy on each gold entity, which are the pairs for a test between runs.

        The queries about one entity rise and fall together, and a test that took them as
        independent would find differences that are not there.
        """
        return self._whole.by_entity(self._marked(run)[1])


def summary(score: LinkScore) -> dict[str, object]:
    """A score under the names that the command and the API give it."""
    return {
        "queries": score.overall.queries,
        "correct": score.overall.correct,
        "unanswered": score.unanswered,
        "accuracy": score.overall.micro,
        "kb_accuracy": score.by_link.get("KB", NO_QUERIES).micro,
        "nil_accuracy": score.by_link.get("NIL", NO_QUERIES).micro,
        "macro_accuracy": score.overall.macro,
        **{f"b3_{name}": value for name, value in asdict(score.b3).items()},
        **{f"b3_plus_{name}": value for name, value in asdict(score.b3_plus).items()},
        **{
            split: {group: asdict(part) for group, part in getattr(score, split).items()}
            for split in ("by_link", "by_type", "by_genre")
        },
    }
