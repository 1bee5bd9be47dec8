"""Pooling bias: what a team would have scored had it not taken part in the pool."""

from collections.abc import Hashable, Iterable, Sequence

from annotator.kbp.records import ACCEPTED, KeyRow, Run
from annotator.kbp.rules import OFFICIAL
from assessment.methods.estimates.results import TeamBias
from assessment.methods.ordering.pool import Pool
from assessment.methods.scoring.matching import match_key
from assessment.methods.scoring.scorer import Scorer
from assessment.methods.scoring.tally import Tally

_ANYDOC = "anydoc"


def pooling_bias(pool: Pool, key: Sequence[KeyRow]) -> list[TeamBias]:
    """A row leaves the key with a team if no other team gave what it judges."""
    sole = _sole_teams(pool, key)

    def scores(runs: Iterable[Run], mode: str, left_out: str | None = None) -> dict[str, Tally]:
        """Each scorer is as large as the key, so none is kept."""
        # Only accepted rows earn anything, and they are a fifth of a key.
        rows = (
            row
            for row, team in zip(key, sole, strict=True)
            if row.verdict in ACCEPTED and (team is None or team != left_out)
        )
        scorer = Scorer(pool.rules, pool.queries.values(), rows, mode)
        return {run.name: scorer.score(run.responses) for run in runs}

    official = scores(pool.systems, OFFICIAL)
    best_runs: dict[str, Run] = {}
    for run in sorted(pool.systems, key=lambda run: -(official[run.name].f1 or 0)):
        best_runs.setdefault(run.team, run)
    anydoc = scores(best_runs.values(), _ANYDOC)
    biases = []
    for team, run in best_runs.items():
        without = scores([run], OFFICIAL, team)[run.name]
        biases.append(
            TeamBias(
                team=team,
                run=run.name,
                unique_items=sole.count(team),
                unique_classes=official[run.name].reference - without.reference,
                f1=official[run.name].f1,
                f1_left_out=without.f1,
                anydoc_f1=anydoc[run.name].f1,
                anydoc_f1_left_out=scores([run], _ANYDOC, team)[run.name].f1,
            )
        )
    return biases


def _sole_teams(pool: Pool, key: Sequence[KeyRow]) -> list[str | None]:
    """For each row, the team that gave what it judges, if only one did."""
    match = match_key(pool.rules)
    givers: dict[Hashable, str | None] = {}
    for run in pool.runs:
        for given in (match(response.answer) for response in run.responses):
            if givers.setdefault(given, run.team) != run.team:
                givers[given] = None
    return [givers.get(match(row.answer)) for row in key]
