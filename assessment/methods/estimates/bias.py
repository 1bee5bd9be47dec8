"""Pooling bias: what a team would have scored had it not taken part in the pool."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from annotator.kbp.records import KeyRow
from assessment.methods.estimates.results import TeamBias
from assessment.methods.ordering.pool import Pool
from assessment.methods.scoring.matching import match_key
from assessment.methods.scoring.scorer import Scorer


def pooling_bias(pool: Pool, key: Sequence[KeyRow], mode: str) -> list[TeamBias]:
    """A row leaves the key with a team if no other team gave what it judges."""
    rules, queries = pool.rules, pool.queries.values()
    match = match_key(rules)
    givers: defaultdict[Hashable, set[str]] = defaultdict(set)
    for run in pool.runs:
        for response in run.responses:
            givers[match(response.answer)].add(run.team)
    sole = [min(teams) if len(teams := givers[match(row.answer)]) == 1 else None for row in key]
    # Only accepted rows earn anything, and they are a fifth of a key.
    accepted = [(row, team) for row, team in zip(key, sole, strict=True) if row.verdict in "CR"]
    whole = Scorer(rules, queries, (row for row, _ in accepted), mode)
    scored = sorted(((whole.score(run.responses).f1, run) for run in pool.systems), key=_by_f1)
    best = {run.team: (f1, run) for f1, run in scored}
    biases = []
    for team, (f1, run) in best.items():
        without = Scorer(rules, queries, (row for row, giver in accepted if giver != team), mode)
        left_out = without.score(run.responses).f1
        biases.append(
            TeamBias(
                team=team,
                run=run.name,
                unique_items=sole.count(team),
                unique_classes=whole.reference.total - without.reference.total,
                f1=f1,
                f1_left_out=left_out,
                loss=None if f1 is None or left_out is None else f1 - left_out,
            )
        )
    return sorted(biases, key=lambda bias: -(bias.f1 or 0))


def _by_f1(scored: tuple[float | None, object]) -> float:
    return scored[0] or 0
