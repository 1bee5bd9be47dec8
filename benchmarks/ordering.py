"""Judgments that each order needs, and what the estimates are worth, on the real pools."""

import argparse
import time
from collections.abc import Callable, Iterator
from statistics import fmean

import numpy as np
from scipy.stats import kendalltau

from assessment.methods.estimates.bias import pooling_bias
from assessment.methods.estimates.outlook import estimate
from assessment.methods.ordering import fixed
from assessment.methods.ordering.combining import combined_run
from assessment.methods.ordering.doubts import doubts
from assessment.methods.ordering.orders import rank
from assessment.methods.ordering.plan import USUAL_SAMPLE_SHARES, Plan
from assessment.methods.ordering.pool import Judged
from assessment.methods.ordering.replay import judgments_to, replay, replay_steps, switches
from assessment.methods.scoring.scorer import Scorer
from benchmarks.ordering_data import Year, read_year, with_errors
from benchmarks.setting_up import parser_with_data

ERROR_SHARE = 0.05


def row(label: str, costs: list[dict[str, int | None]], note: str = "") -> str:
    """The mean over `costs` at each milestone."""
    columns = [[cost[share] for cost in costs] for share in costs[0]]
    cells = [
        "never" if None in column else f"{np.mean(np.array(column)):,.0f}" for column in columns
    ]
    return f"{label:<32}{''.join(f'{cell:>8}' for cell in cells)}  {note}"


def orders(year: Year, options: argparse.Namespace) -> Iterator[str]:
    features, truth = year.opened()
    pool = features.pool
    yield f"{pool.size:,} items, {truth.classes:,} classes; judgments to 50, 70, 80, 90, 95%"
    teacher = 2014 if year.rules.year == 2013 else 2013
    lessons, verdicts = read_year(options.shared, teacher).opened()
    share = USUAL_SAMPLE_SHARES["model"]
    for label, plans in {
        "alphabetical": [Plan("alphabetical")],
        "vote": [Plan("vote")],
        f"fixed, trained on {teacher}": [
            Plan("fixed", weights=fixed.train(lessons, verdicts.judged))
        ],
        "model": [Plan("model")],
        f"model, {share:.0%} sample": [Plan("model", share, seed) for seed in range(options.seeds)],
    }.items():
        replays = [replay(features, truth, plan) for plan in plans]
        costs = [judgments_to(pool, judged, truth.classes) for judged in replays]
        changes = switches(pool, replays[0].items[: costs[0]["90"]])
        yield row(label, costs, f"{changes:,} changes of query to 90%")


def noise(year: Year, options: argparse.Namespace) -> Iterator[str]:
    """A class is found only by an item that is right and is judged so."""
    features, truth = year.opened()
    for order in ("vote", "model"):
        costs = []
        for seed in range(options.seeds):
            said, flipped = with_errors(truth.judged, ERROR_SHARE, seed)
            earned = Judged(said.items, np.where(flipped, "W", said.verdicts), truth.judged.classes)
            for judged in replay_steps(features, said, Plan(order)):
                cost = judgments_to(features.pool, earned[judged.items], truth.classes)
                if cost["90"]:
                    break
            costs.append({share: cost[share] for share in ("50", "70", "80", "90")})
        yield row(f"{order}, {ERROR_SHARE:.0%} wrong", costs)


def estimates(year: Year, options: argparse.Namespace) -> Iterator[str]:
    features, truth = year.with_manual_run().opened()
    scorer = Scorer(year.rules, year.queries, year.key)
    official = {run.name: scorer.score(run.responses).f1 or 0 for run in year.runs}
    size = len({response.answer for run in year.runs for response in run.responses})

    def measure(judged: Judged, plan: Plan) -> list[float]:
        result = estimate(features, judged, plan.seed, judged.items[:0])
        runs = [(official[run.run], run.f1) for run in result.runs if run.rank and run.f1]
        return [
            kendalltau([f1 for f1, _ in runs], [guess.value for _, guess in runs]).statistic,
            fmean(guess.low <= f1 <= guess.high for f1, guess in runs),
            fmean(guess.high - guess.low for _, guess in runs),
            result.classes.value / truth.classes,
            result.classes.low <= truth.classes <= result.classes.high,
        ]

    yield "order    judged    tau  F1 covered  width  classes/true  covered"
    for order in ("ranking", "model"):
        trials: dict[float, list[list[float]]] = {0.05: [], 0.15: []}
        for seed in range(options.seeds):
            plan = Plan(order, USUAL_SAMPLE_SHARES[order], seed)
            steps = replay_steps(features, truth.judged, plan)
            judged = next(step for step in steps if len(step) >= max(trials) * size)
            for share, found in trials.items():
                found.append(measure(judged[: round(share * size)], plan))
        for share, found in trials.items():
            layout = "{:<8}{:>7.0%}{:>7.3f}{:>12.0%}{:>7.3f}{:>14.2f}{:>9.0%}"
            yield layout.format(order, share, *np.mean(found, axis=0))


def bias(year: Year, options: argparse.Namespace) -> Iterator[str]:
    teams = pooling_bias(year.features().pool, year.key)
    scores = np.array([(t.f1, t.f1_left_out, t.anydoc_f1, t.anydoc_f1_left_out) for t in teams])
    official, anydoc = np.median(scores[:, ::2] - scores[:, 1::2], axis=0)
    yield f"median F1 lost by a team left out: {official:.3f} official, {anydoc:.3f} anydoc"


def combined(year: Year, options: argparse.Namespace) -> Iterator[str]:
    features, truth = year.opened()
    scorer = Scorer(year.rules, year.queries, year.key)
    best = max(year.runs, key=lambda run: scorer.score(run.responses).f1 or 0)
    for run in (best, *(combined_run(features, truth.judged, by) for by in ("vote", "model"))):
        tally = scorer.score(run.responses)
        yield f"{run.name:<16} P {tally.precision:.3f}  R {tally.recall:.3f}  F1 {tally.f1:.3f}"


def doubted(year: Year, options: argparse.Namespace) -> Iterator[str]:
    features, truth = year.opened()
    first = len(truth.judged) // 20
    for share in (0.01, ERROR_SHARE):
        counts = []
        for seed in range(options.seeds):
            said, flipped = with_errors(truth.judged, share, seed)
            at_random = np.random.default_rng(seed + 1000).permutation(flipped)
            found = flipped[doubts(features, said)[0][:first]]
            counts.append((flipped.sum(), found.sum(), at_random[:first].sum()))
        layout = "{:,.0f} planted errors: the first 5% holds {:,.0f}, a random 5% {:,.0f}"
        yield layout.format(*np.mean(counts, axis=0))


def scale(year: Year, options: argparse.Namespace) -> Iterator[str]:
    """From records to order, as the job does, with a fifth of the pool judged."""
    for times in (1, options.times):
        larger = year.multiplied(times)
        judged = larger.opened()[1].judged[::5]
        start = time.process_time()
        rank(larger.features(), judged, Plan("model", USUAL_SAMPLE_SHARES["model"]))
        yield f"ranking {times} times the pool: {time.process_time() - start:.1f} s of CPU"


PARTS: dict[str, Callable[[Year, argparse.Namespace], Iterator[str]]] = {
    part.__name__: part for part in (orders, noise, estimates, bias, combined, doubted, scale)
}


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--year", type=int, choices=(2012, 2013, 2014), default=2013)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--seeds", type=int, default=1, help="trials to average over")
    parser.add_argument("--times", type=int, default=10, help="the larger pool, for 'scale'")
    options = parser.parse_args()
    year = read_year(options.shared, options.year)
    for name in options.parts:
        print(f"\n{name}, {options.year}")
        for line in PARTS[name](year, options):
            print(line, flush=True)


if __name__ == "__main__":
    main()
