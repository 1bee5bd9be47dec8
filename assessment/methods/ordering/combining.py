"""One run made of the likeliest responses of all. No query's own judgments have a say in it."""

import numpy as np

from annotator.kbp.records import Response, Run
from assessment.methods.ordering import groups
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.model import chance_by_vote, chance_given, likely_classes
from assessment.methods.ordering.orders import best_first
from assessment.methods.ordering.pool import Judged

_QUERY_FOLDS = 5
_MOST_VOTES = 8


def combined_run(features: Features, judged: Judged, method: str) -> Run:
    """`method` is "model" or "vote". Each fifth of the queries learns from the other four."""
    pool = features.pool
    learn = chance_given if method == "model" else _chance_by_votes
    given = np.unique(pool.response_item)
    classes = likely_classes(features, judged[:0])
    responses = []
    for fold in range(_QUERY_FOLDS):
        inside = pool.query % _QUERY_FOLDS == fold
        chances = learn(features, judged[~inside[judged.items]])
        order = best_first(best_first(given[inside[given]], chance_by_vote(features)), chances)
        candidates = order[np.sort(groups.firsts(classes[order]))]
        chosen = candidates[: _best_length(chances[candidates])]
        responses += [(pool.answers[item], round(float(chances[item]), 4)) for item in chosen]
    name = f"combined_{method}"
    lines = enumerate(sorted(responses), start=1)
    return Run(name, name, [Response(answer, chance, line) for line, (answer, chance) in lines])


def _chance_by_votes(features: Features, lessons: Judged) -> np.ndarray:
    """The share that was right among items with as many teams behind them."""
    votes = np.minimum(features.traits.votes, _MOST_VOTES).astype(np.int64)
    levels = np.arange(_MOST_VOTES + 1)
    right = np.bincount(votes[lessons.items], lessons.right, len(levels))
    seen = np.bincount(votes[lessons.items], minlength=len(levels))
    guess = levels / (levels + 4)
    return np.maximum.accumulate((right + guess) / (seen + 1))[votes]


def _best_length(chances: np.ndarray) -> int:
    """How many of these, best first, give the highest expected F1."""
    expected = np.cumsum(chances) / (np.arange(1, len(chances) + 1) + chances.sum())
    return int(np.argmax(expected)) + 1 if len(chances) else 0
