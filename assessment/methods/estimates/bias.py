"""Pooling bias: what a team would have scored had it not taken part in the pool."""

from collections.abc import Hashable, Sequence

from annotator.kbp.records import ACCEPTED, KeyRow
from annotator.kbp.rules import OFFICIAL
from assessment.methods.estimates.results import TeamBias
from assessment.methods.ordering.pool import Pool
from assessment.methods.scoring.matching import match_key
from assessment.methods.scoring.scorer import Scorer

_MODES = (OFFICIAL, "anydoc")


def pooling_bias(pool: Pool, key: Sequence[KeyRow]) -> list[TeamBias]:
    """A row leaves the key with a team if no other team gave what it judges."""
    match = match_key(pool.rules)
    sole_givers: dict[Hashable, str | None] = {}
    for run in pool.runs:
        for given in (match(response.answer) for response in run.responses):
            if sole_givers.setdefault(given, run.team) != run.team:
                sole_givers[given] = None
    sole = [sole_givers.get(match(row.answer)) for row in key]
    # Only accepted rows earn anything, and they are a fifth of a key.
    accepted = [(row, team) for row, team in zip(key, sole, strict=True) if row.verdict in ACCEPTED]

    def scorers(rows: list[KeyRow]) -> list[Scorer]:
        return [Scorer(pool.rules, pool.queries.values(), rows, mode) for mode in _MODES]

    whole = scorers([row for row, _ in accepted])
    biases: dict[str, TeamBias] = {}
    for run in sorted(pool.systems, key=lambda run: -(whole[0].score(run.responses).f1 or 0)):
        if run.team not in biases:
            without = scorers([row for row, team in accepted if team != run.team])
            biases[run.team] = TeamBias(
                team=run.team,
                run=run.name,
                unique_items=sole.count(run.team),
                unique_classes=whole[0].reference.total - without[0].reference.total,
                f1=whole[0].score(run.responses).f1,
                f1_left_out=without[0].score(run.responses).f1,
                anydoc_f1=whole[1].score(run.responses).f1,
                anydoc_f1_left_out=without[1].score(run.responses).f1,
            )
    return list(biases.values())
