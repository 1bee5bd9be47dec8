"""Finishing the judging many times over in simulation, to see what the results may be."""

import numpy as np

from annotator.kbp.records import REDUNDANT
from assessment.methods.estimates.calibration import Calibration
from assessment.methods.estimates.results import Estimates, Interval, RunEstimate
from assessment.methods.ordering import groups
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.model import chance_new, likely_classes
from assessment.methods.ordering.pool import Judged
from assessment.methods.ordering.sample import judged_sample
from assessment.methods.scoring.scorer import Scorer
from assessment.methods.scoring.tally import Result

_DRAWS = 300
_TAILS = (0.025, 0.975)
# The sample holds too few new classes to check the novelty model, so this doubt always stays.
_NOVELTY_DOUBT = 0.3
# Of the unjudged fillers of one slot that look different, about this share mean the same.
_UNSEEN_SYNONYMS = 0.3


class _Scores:
    """The hits that runs have for certain, and the responses that may add to them."""

    def __init__(self, features: Features, judged: Judged, classes: np.ndarray) -> None:
        pool = features.pool
        scorer = Scorer(pool.rules, pool.queries.values(), judged.rows(pool))
        outcomes = [scorer.outcomes(run.responses) for run in pool.runs]
        self.tallies = [scorer.tally(of_run) for of_run in outcomes]
        self.reference = scorer.reference.total
        self.hits = np.array([tally.hits for tally in self.tallies])
        self.responses = np.array([tally.responses for tally in self.tallies])
        runs = np.repeat(np.arange(len(outcomes)), self.responses)
        flat = [outcome for of_run in outcomes for outcome in of_run]
        items = np.array([pool.numbers[outcome.response.answer] for outcome in flat], np.int64)
        hit = np.array([outcome.result in scorer.hits for outcome in flat], bool)
        waiting = np.array([outcome.result is Result.UNJUDGED for outcome in flat], bool)
        # A class earns a run one hit, however many of its responses fall in it.
        chances = groups.crossed(runs, classes[items])
        is_open = waiting & (groups.total(chances, hit) == 0)
        self._items, self._runs = items[is_open], runs[is_open]
        self._chances = np.unique(chances[is_open], return_inverse=True)[1]
        self._chance_runs = self._runs[groups.firsts(self._chances)]

    def hits_if(self, right: np.ndarray) -> np.ndarray:
        """`right` holds each item's verdict or chance."""
        earned = groups.highest(self._chances, right[self._items])
        return self.hits + np.bincount(self._chance_runs, earned, len(self.hits))


def estimate(features: Features, judged: Judged, seed: int, upcoming: np.ndarray) -> Estimates:
    """`seed` is the sample's, and `upcoming` are the items that the queue will serve next."""
    pool = features.pool
    random = np.random.default_rng(0)
    sample = judged_sample(features, judged, seed)
    calibration = Calibration(features, judged, sample)
    classes = likely_classes(features, judged)
    scores = _Scores(features, judged, classes)
    likeliest = calibration.likeliest()
    new = _novelty_at_the_end(features, judged, classes, likeliest)
    credited = 1.0
    if not pool.rules.redundant_earns_credit:
        credited -= np.sum(judged.verdicts == REDUNDANT) / max(judged.right.sum(), 1)

    def finish(right: np.ndarray, adds: np.ndarray) -> np.ndarray:
        """Classes still to find, those of them that come next, then each run's hits."""
        missing = groups.highest(classes, adds).sum()
        soon = groups.highest(classes[upcoming], adds[upcoming]).sum()
        return np.r_[missing, soon, scores.hits_if(right)]

    def simulate(chances: np.ndarray) -> np.ndarray:
        # Items of one class stand or fall together, which errs towards wider intervals.
        luck = random.random(groups.count(classes))[classes]
        novelty = np.minimum(new * random.lognormal(0, _NOVELTY_DOUBT), 1 / chances)
        return finish(luck < chances * credited, luck < chances * novelty)

    # The first row is the estimate, and the others are draws around it.
    futures = np.array(
        [
            finish(likeliest * credited, likeliest * new),
            *map(simulate, calibration.draws(_DRAWS, random)),
        ]
    )
    found = int(judged.finds(pool).sum())
    missing, hits = futures[:, 0], futures[:, 2:]
    references = np.maximum(scores.reference + missing * credited, hits.max(axis=1))
    runs = _run_estimates(features, scores, hits, references)
    return Estimates(
        items=pool.size,
        judged=len(judged),
        sampled=len(sample.items),
        classes_found=found,
        classes=_interval(found + missing),
        share_found=_ratio(np.full(len(missing), found), found + missing),
        next_judgments=len(upcoming),
        next_yield=_interval(futures[:, 1]),
        open_ranks=sum(run.best_rank != run.worst_rank for run in runs),
        runs=runs,
    )


def _novelty_at_the_end(
    features: Features, judged: Judged, classes: np.ndarray, right: np.ndarray
) -> np.ndarray:
    """Each item's chance, if right, of adding a class that no other filler adds first."""
    pool = features.pool
    new = chance_new(features, judged)
    new[judged.items] = 0
    filled = groups.total(pool.query_slot, judged.spread(pool, judged.right)) > 0
    new[pool.single & filled] = 0
    slots = pool.query_slot[groups.firsts(classes)]
    rivals = groups.others(slots, groups.highest(classes, right * new))[classes]
    return new * (1 - _UNSEEN_SYNONYMS * -np.expm1(-rivals / 2))


def _interval(values: np.ndarray) -> Interval:
    low, high = np.quantile(values, _TAILS)
    return Interval(float(values[0]), float(min(low, values[0])), float(max(high, values[0])))


def _ratio(parts: np.ndarray, wholes: np.ndarray) -> Interval | None:
    return _interval(parts / np.maximum(wholes, 1e-9)) if wholes[0] else None


def _run_estimates(
    features: Features, scores: _Scores, hits: np.ndarray, references: np.ndarray
) -> list[RunEstimate]:
    pool = features.pool
    wholes = scores.responses + references[:, None]
    f1 = 2 * hits / np.maximum(wholes, 1e-9)
    systems = f1[:, ~pool.is_manual]
    estimates = []
    for number in np.argsort(-f1[0], kind="stable"):
        run, tally = pool.runs[number], scores.tallies[number]
        ranks = _interval(1 + (systems > f1[:, [number]]).sum(axis=1))
        ranked = not pool.is_manual[number]
        estimates.append(
            RunEstimate(
                run=run.name,
                team=run.team,
                responses=tally.responses,
                unjudged=tally.unjudged,
                precision=_ratio(hits[:, number], np.full(len(hits), tally.responses)),
                recall=_ratio(hits[:, number], references),
                f1=_ratio(2 * hits[:, number], wholes[:, number]),
                rank=round(ranks.value) if ranked else None,
                best_rank=round(ranks.low) if ranked else None,
                worst_rank=round(ranks.high) if ranked else None,
            )
        )
    return estimates
