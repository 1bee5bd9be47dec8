"""Making the reports. This runs in the worker."""

from annotator.campaigns.models import Campaign
from annotator.kbp.runs import write_run
from assessment.methods.estimates.bias import pooling_bias
from assessment.methods.estimates.outlook import estimate
from assessment.methods.ordering.combining import combined_run
from assessment.methods.ordering.curves import curves
from assessment.methods.ordering.doubts import doubts
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.orders import rank
from assessment.methods.ordering.plan import COMBINING_METHODS
from assessment.methods.ordering.pool import Judged
from assessment.methods.scoring.scorer import Scorer
from assessment.ordering import reports
from assessment.ordering.models import Ordering
from assessment.ordering.snapshot import Snapshot
from assessment.ordering.status import judgments_an_hour
from core.faults import Refused
from core.progress import Progress, silent

MOST_DOUBTS = 2000
GROWTH_BETWEEN_ESTIMATES = 1.1
FEWEST_FOR_ESTIMATES = 20


def estimates_are_old(campaign: Campaign) -> bool:
    judged = campaign.items.in_key().count()
    then = reports.ESTIMATES.stored(campaign).values_list("judged", flat=True).first() or 0
    grown = judged >= max(FEWEST_FOR_ESTIMATES, then * GROWTH_BETWEEN_ESTIMATES)
    return grown and campaign.runs.filter(withdrawn=False, responses__isnull=False).exists()


def _snapshot(campaign: Campaign) -> tuple[Snapshot, dict[str, int]]:
    """With what `Kind.keep` needs to know of it."""
    snapshot = Snapshot(campaign)
    if not len(snapshot.pool.response_item):
        raise Refused("The pool is empty. Import runs first.")
    return snapshot, {"revision": snapshot.revision, "judged": len(snapshot.judged)}


def analyse(campaign: Campaign, progress: Progress = silent) -> None:
    """The estimates, the pooling bias and the doubted judgments."""
    progress(0, 3, "Estimating scores")
    snapshot, state = _snapshot(campaign)
    features, judged = snapshot.features, snapshot.judged
    if not len(judged):
        raise Refused("Nothing is judged yet, so there is nothing to estimate from.")
    plan = Ordering.objects.get(pk=campaign.pk).plan
    upcoming = rank(features, judged, plan)[: judgments_an_hour(campaign)]
    reports.ESTIMATES.keep(campaign, estimate(features, judged, plan.seed, upcoming), **state)

    progress(1, 3, "Leaving each team out")
    reports.BIAS.keep(campaign, pooling_bias(snapshot.pool, snapshot.key()), **state)

    progress(2, 3, "Looking for doubtful judgments")
    items, chances = (column[:MOST_DOUBTS] for column in doubts(features, judged))
    doubted = [
        reports.Doubt(int(snapshot.item_ids[item]), int(snapshot.standing[item]), chance)
        for item, chance in zip(items, chances.tolist(), strict=True)
        if chance > 0.5
    ]
    reports.DOUBTS.keep(campaign, doubted, **state)


def draw_curves(campaign: Campaign, progress: Progress = silent) -> None:
    """Only judged responses can be replayed."""
    snapshot, state = _snapshot(campaign)
    whole, key = snapshot.pool, snapshot.key()
    known = {row.answer for row in key}
    pool = whole.narrowed(
        run._replace(responses=[given for given in run.responses if given.answer in known])
        for run in whole.runs
    )
    if not any(run.responses for run in pool.systems):
        raise Refused("No response of a system is judged yet, so there is nothing to replay.")
    weights = Ordering.objects.get(pk=campaign.pk).weights
    reports.CURVES.keep(campaign, curves(pool, key, weights, progress), **state)


def combine_runs(campaign: Campaign, progress: Progress = silent) -> None:
    snapshot, state = _snapshot(campaign)
    pool, key = snapshot.pool.without_manual_runs(), snapshot.key()
    if not pool.size:
        raise Refused("There is no system run to combine.")
    features, judged = Features(pool), Judged.of(pool, key)
    scorer = Scorer(pool.rules, pool.queries.values(), key)
    singles = {run.name: scorer.score(run.responses).f1 for run in pool.runs}
    best = max(singles, key=lambda name: singles[name] or 0)
    rows, files = [], {}
    for done, method in enumerate(COMBINING_METHODS):
        progress(done, len(COMBINING_METHODS), f"Combining by {method}")
        run = combined_run(features, judged, method)
        tally = scorer.score(run.responses)
        figures = (tally.responses, tally.unjudged, tally.precision, tally.recall, tally.f1)
        rows.append(reports.CombinedRun(method, *figures, best, singles[best]))
        files[method] = write_run(run, pool.rules)
    reports.COMBINED_FILES.keep(campaign, files, **state)
    reports.COMBINED.keep(campaign, rows, **state)
