"""From several annotators' links, and the rulings on them, to one gold standard."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from annotator.kbp.links import NIL

# Why a query waits for a ruling, most pressing first.
TIED, LINK, TYPE, GROUPING = "tied", "link", "type", "grouping"


class Vote(NamedTuple):
    """`link` is a KB id or NIL. `cluster` is the person's own label for a NIL entity."""

    person: int
    link: str
    entity_type: str = ""
    cluster: str = ""
    web_search: bool = False


class Verdict(NamedTuple):
    """A ruling. A NIL joins the query `same_as`, and the other rulings with its `cluster`."""

    link: str
    entity_type: str = ""
    same_as: str = ""
    cluster: str = ""


class Standing(NamedTuple):
    """`link` is a KB id, NIL with a number, or empty while tied. `dispute` is empty if none."""

    link: str
    entity_type: str
    dispute: str


def majority(answers: Iterable[str]) -> str:
    """What more than half said, or nothing."""
    counts = Counter(answers)
    return next((answer for answer, n in counts.items() if 2 * n > counts.total()), "")


def standings(
    votes: Mapping[str, Sequence[Vote]], verdicts: Mapping[str, Verdict]
) -> dict[str, Standing]:
    """A ruling stands. Without one a majority does, and any disagreement stays in dispute."""
    settled: dict[str, Verdict] = {
        query: Verdict(
            majority(vote.link for vote in own),
            majority(vote.entity_type for vote in own if vote.entity_type),
        )
        for query, own in votes.items()
    }
    settled.update(verdicts)
    nils = sorted(query for query, verdict in settled.items() if verdict.link == NIL)
    joins, contested = _joins({query: votes[query] for query in nils if query not in verdicts})
    for query in nils:
        if same_as := settled[query].same_as:
            joins.append((query, same_as))
        if cluster := settled[query].cluster:
            joins.append((query, ("cluster", cluster)))
    clusters = _numbered(nils, joins)
    return {
        query: Standing(
            clusters.get(query, verdict.link),
            verdict.entity_type,
            "" if query in verdicts else _dispute(verdict, votes[query], query in contested),
        )
        for query, verdict in settled.items()
    }


def _dispute(verdict: Verdict, votes: Sequence[Vote], contested: bool) -> str:
    if not verdict.link:
        return TIED
    if any(vote.link != verdict.link for vote in votes):
        return LINK
    if len({vote.entity_type for vote in votes} - {""}) != 1:
        return TYPE
    return GROUPING if contested else ""


Join = tuple[Hashable, Hashable]


def _joins(votes: Mapping[str, Sequence[Vote]]) -> tuple[list[Join], set[str]]:
    """Two NIL queries are one entity if most of those who called both NIL grouped them.

    Also returns the queries on whose grouping people differ. Queries that everyone labelled alike
    are compared as one, so the work does not grow with the square of a cluster's size.
    """
    alike = defaultdict(list)
    for query, own in votes.items():
        alike[frozenset((v.person, v.cluster) for v in own if v.link == NIL)].append(query)
    sharing = defaultdict(list)
    for labels in alike:
        for label in labels:
            sharing[label].append(labels)
    joins: list[Join] = [(queries[0], query) for queries in alike.values() for query in queries]
    contested = set()
    for first, second in {pair for kinds in sharing.values() for pair in combinations(kinds, 2)}:
        together, both = len(first & second), len(dict(first).keys() & dict(second).keys())
        if 2 * together > both:
            joins.append((alike[first][0], alike[second][0]))
        if together < both:
            # One ruling on each query of the smaller side settles it.
            contested.update(min(alike[first], alike[second], key=lambda q: (len(q), q)))
    return joins, contested


def _numbered(queries: Sequence[str], joins: Iterable[Join]) -> dict[str, str]:
    parents: dict[Hashable, Hashable] = {}

    def root(node: Hashable) -> Hashable:
        while (parent := parents.setdefault(node, node)) != node:
            parents[node] = node = parents[parent]
        return node

    for one, other in joins:
        parents[root(other)] = root(one)
    numbers: dict[Hashable, int] = {}
    return {q: f"{NIL}{numbers.setdefault(root(q), len(numbers) + 1):04}" for q in queries}
