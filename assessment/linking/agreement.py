"""How far the annotators of a linking campaign agree. Any NIL agrees with any other."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from annotator.campaigns.models import Campaign
from annotator.kbp.links import is_nil
from assessment.linking.gold import GoldState, Linked, gold_state, linked_queries
from assessment.methods.agreement.coefficients import cohen_kappa, summarise
from assessment.methods.agreement.estimate import Estimate, proportion
from assessment.methods.link_gold import Vote
from assessment.methods.links import b_cubed
from core.people.models import User

Web = Literal["with", "without", "only"]
Split = Literal["all", "type", "genre", "link", "type_genre"]

UNKNOWN = "unknown"
SPLITS: dict[Split, Callable[[Linked], str]] = {
    "all": lambda query: "All",
    "type": lambda query: query.entity_type or UNKNOWN,
    "genre": lambda query: query.genre or UNKNOWN,
    "link": lambda query: "NIL" if is_nil(query.link) else "KB" if query.link else "tied",
    "type_genre": lambda query: f"{query.entity_type or UNKNOWN}, {query.genre or UNKNOWN}",
}
_NOT_SHARED = "No query was linked by two people."


@dataclass(frozen=True)
class GroupRow:
    """`full` is the share of queries on which everyone agrees; `pairwise`, of pairs of people."""

    split: str
    group: str
    queries: int
    disagreed: int
    full: Estimate
    pairwise: Estimate
    alpha: Estimate


@dataclass(frozen=True)
class PairRow:
    """`nil_b3_f1` compares the two people's clusters, over the `nil_queries` that both call NIL."""

    first: str
    second: str
    queries: int
    disagreed: int
    agreement: Estimate
    kappa: Estimate
    nil_queries: int
    nil_b3_f1: float | None


@dataclass(frozen=True)
class LinkAgreement:
    """`single` counts the queries left out for having one annotator."""

    single: int
    by_web: dict[str, GroupRow]
    types: Estimate
    groups: list[GroupRow]
    pairs: list[PairRow]
    gold: GoldState


def shared_queries(linked: Iterable[Linked], web: Web) -> list[Linked]:
    """A query is web-searched if anyone searched the web for it."""
    return [
        query
        for query in linked
        if len(query.votes) > 1 and (web == "with" or query.web_search == (web == "only"))
    ]


def link_agreement(campaign: Campaign, web: Web = "with") -> LinkAgreement:
    linked = linked_queries(campaign)
    queries = shared_queries(linked.values(), web)
    groups = []
    for split, group_of in SPLITS.items():
        parts = defaultdict(list)
        for query in queries:
            parts[group_of(query)].append(query)
        groups += [_group_row(split, group, parts[group]) for group in sorted(parts)]
    typed = (tuple(v.entity_type for v in query.votes if v.entity_type) for query in queries)
    choices: tuple[Web, ...] = ("with", "without", "only")
    return LinkAgreement(
        single=sum(len(query.votes) == 1 for query in linked.values()),
        by_web={w: _group_row("all", "All", shared_queries(linked.values(), w)) for w in choices},
        types=_full_agreement([unit for unit in typed if len(unit) > 1]),
        groups=groups,
        pairs=_pair_rows(queries),
        gold=gold_state(linked),
    )


def _full_agreement(units: list[tuple[str, ...]]) -> Estimate:
    return proportion(sum(len(set(unit)) == 1 for unit in units), len(units), _NOT_SHARED)


def _group_row(split: str, group: str, queries: list[Linked]) -> GroupRow:
    units = [tuple(vote.link for vote in query.votes) for query in queries]
    found = summarise(Counter(units))
    full = _full_agreement(units)
    return GroupRow(split, group, len(units), found.disagreements, full, found.raw, found.alpha)


def _pair_rows(queries: list[Linked]) -> list[PairRow]:
    shared: dict[tuple[int, int], list[tuple[Vote, Vote]]] = defaultdict(list)
    for query in queries:
        for first, second in combinations(sorted(query.votes), 2):
            shared[first.person, second.person].append((first, second))
    people = User.objects.in_bulk({person for pair in shared for person in pair})
    rows = []
    for (one, other), votes in sorted(shared.items()):
        agreed = sum(first.link == second.link for first, second in votes)
        nils = [(a.cluster, b.cluster) for a, b in votes if a.cluster and b.cluster]
        ours, theirs = ({n: pair[side] for n, pair in enumerate(nils)} for side in (0, 1))
        rows.append(
            PairRow(
                people[one].username,
                people[other].username,
                len(votes),
                len(votes) - agreed,
                proportion(agreed, len(votes)),
                cohen_kappa(Counter((first.link, second.link) for first, second in votes)),
                len(nils),
                b_cubed(ours, theirs).f1,
            )
        )
    return rows


def disagreements(
    campaign: Campaign, web: Web, split: Split, group: str, people: list[str]
) -> list[str]:
    """The ids of the queries behind a figure. With `people`, those on which just they differ."""
    among = set(User.objects.filter(username__in=people).values_list("pk", flat=True))
    return [
        query.code
        for query in shared_queries(linked_queries(campaign).values(), web)
        if SPLITS[split](query) == group
        and len({vote.link for vote in query.votes if not people or vote.person in among}) > 1
    ]
