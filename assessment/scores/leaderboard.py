"""Runs side by side."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from assessment.methods.scoring.tally import Tally
from assessment.ordering.status import key_is_partial
from assessment.scores.scoring import Scoring

Bounds = tuple[float, float] | None


@dataclass(frozen=True)
class KeyState:
    """`waiting` items are unjudged or disputed. `unclassed` ones are accepted, with no class.

    The key is `partial` if a budget will leave part of the pool unjudged.
    """

    items: int
    waiting: int
    unclassed: int
    provisional: bool
    partial: bool


@dataclass(frozen=True)
class ScoreRow:
    """The intervals are 95% bootstrap intervals over queries. Equal scores share a rank."""

    rank: int
    run: int
    name: str
    team: str
    is_manual: bool
    score: Tally
    precision_interval: Bounds
    recall_interval: Bounds
    f1_interval: Bounds


@dataclass(frozen=True)
class Leaderboard:
    key: KeyState
    queries: int
    reference: int
    rows: list[ScoreRow]


@dataclass(frozen=True)
class TestRow:
    """Wilcoxon's test on F1 by query. `wins` are the queries on which `first` is higher."""

    first: str
    second: str
    first_f1: float | None
    second_f1: float | None
    wins: int
    losses: int
    statistic: float | None
    p: float | None
    reason: str


def key_state(scoring: Scoring) -> KeyState:
    items, waiting, unclassed = scoring.live.pool_counts
    return KeyState(
        items, waiting, unclassed, provisional=waiting > 0, partial=key_is_partial(scoring.campaign)
    )


def leaderboard(scoring: Scoring) -> Leaderboard:
    from assessment.methods.scoring.intervals import bootstrap

    ranking = scoring.ranking
    manual = set(scoring.campaign.runs.filter(is_manual=True).values_list("pk", flat=True))
    by_query = [scoring.parts(run_id, "query") for run_id in ranking]
    intervals = bootstrap(by_query, list(scoring.query_names))
    scores = [tally.f1 for tally in ranking.values()]
    rows = [
        ScoreRow(
            scores.index(tally.f1) + 1,
            run_id,
            scoring.runs[run_id].name,
            scoring.runs[run_id].team,
            run_id in manual,
            tally,
            *bounds,
        )
        for (run_id, tally), bounds in zip(ranking.items(), intervals, strict=True)
    ]
    return Leaderboard(
        key_state(scoring), len(scoring.queries), scoring.scorer.reference.total, rows
    )


def pairwise_tests(scoring: Scoring, run_id: int | None = None) -> list[TestRow]:
    """One run against each of the others or, with none named, every pair."""
    from assessment.methods.scoring.intervals import compare

    ranking = scoring.ranking
    pairs: Iterable[tuple[int, int]] = combinations(ranking, 2)
    if run_id is not None:
        scoring.run(run_id)
        pairs = ((run_id, other) for other in ranking if other != run_id)
    by_query = {one: scoring.parts(one, "query") for one in ranking}
    rows = []
    for first, second in pairs:
        wins, losses, test = compare(by_query[first], by_query[second])
        names = scoring.runs[first].name, scoring.runs[second].name
        scores = ranking[first].f1, ranking[second].f1
        rows.append(TestRow(*names, *scores, wins, losses, test.statistic, test.p, test.reason))
    return rows
