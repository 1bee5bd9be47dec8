import math
from urllib.parse import urlencode

from annotator.campaigns.views import SLOT_FILLING, CampaignPage, Menu
from assessment.methods.scoring.breakdowns import BREAKDOWNS
from assessment.methods.scoring.curves import Point
from assessment.scores import details
from assessment.scores.api import ErrorsView, OfRuns, PagedView, Split
from assessment.scores.leaderboard import key_state, leaderboard, pairwise_tests
from assessment.scores.scoring import Scoring, View
from assessment.scores.subsets import subset_rows
from core.charts import line_chart
from core.paging import paged
from core.web.pages import Context

POINTS_DRAWN = 200
POINTS_LISTED = 10


class ScoringPage(CampaignPage):
    tasks = SLOT_FILLING

    def start(self, view: View, run: int | None = None) -> tuple[Scoring, Context]:
        """The scoring that was asked for, and what the head of each page shows of it."""
        scoring = Scoring(self.campaign, view)
        kept = view.model_dump(include=set(View.model_fields), exclude_defaults=True)
        head: Context = {
            "key": key_state(scoring),
            "mode": self.campaign.rules.mode(view.mode),
            "subsets": self.campaign.subsets.order_by("name"),
            "view": urlencode(kept),
            "breakdowns": BREAKDOWNS,
        }
        if run is not None:
            head |= {"name": scoring.run(run).name, "score": scoring.tally(run)}
        return scoring, head


class LeaderboardPage(ScoringPage):
    template = "scores/leaderboard.html"
    menu = Menu("Results", 10, "Scores")

    def context(self, params: View) -> Context:
        scoring, head = self.start(params)
        return head | {"board": leaderboard(scoring)}


class TestsPage(ScoringPage):
    template = "scores/tests.html"

    def context(self, params: OfRuns) -> Context:
        scoring, head = self.start(params)
        chosen = params.run or next(iter(scoring.ranking), None)
        return head | {
            "chosen": chosen,
            "runs": {run_id: scoring.runs[run_id].name for run_id in scoring.ranking},
            "tests": pairwise_tests(scoring, chosen),
        }


class BreakdownPage(ScoringPage):
    template = "scores/breakdown.html"

    def context(self, run: int, params: Split) -> Context:
        scoring, head = self.start(params, run)
        parts = details.part_rows(scoring, params.by, run)
        return head | {"parts": parts, "heading": BREAKDOWNS[params.by]}


class ErrorsPage(ScoringPage):
    template = "scores/errors.html"

    def context(self, run: int, params: ErrorsView) -> Context:
        scoring, head = self.start(params, run)
        rows = details.error_rows(scoring, run, params.result)
        causes = {
            result.value: cause
            for result, cause in details.CAUSES.items()
            if result not in scoring.scorer.hits
        }
        return head | {"errors": paged(rows, params.page), "causes": causes}


class MissesPage(ScoringPage):
    template = "scores/misses.html"

    def context(self, run: int, params: PagedView) -> Context:
        scoring, head = self.start(params, run)
        rows = details.miss_rows(scoring, run)
        return head | {"misses": paged(rows, params.page)}


class CurvePage(ScoringPage):
    template = "scores/curve.html"

    def context(self, run: int, params: View) -> Context:
        scoring, head = self.start(params, run)
        points = details.curve(scoring, run)
        if not points:
            return head
        drawn = [(point.recall or 0, point.precision) for point in _thinned(points, POINTS_DRAWN)]
        best = max(points, key=lambda point: point.f1)
        return head | {
            "best": best,
            "points": sorted({best, *_thinned(points, POINTS_LISTED)}, key=lambda p: p.responses),
            "chart": line_chart(
                "Precision against recall, as the confidence threshold falls",
                {head["name"]: drawn},
                x_title="Recall",
                y_title="Precision",
            ),
        }


def _thinned(points: list[Point], most: int) -> list[Point]:
    """Evenly spaced, and ending with the last."""
    return points[:: -math.ceil(len(points) / most)][::-1]


class SubsetsPage(CampaignPage):
    template = "scores/subsets.html"
    tasks = SLOT_FILLING

    def context(self) -> Context:
        return {"subsets": subset_rows(self.campaign), "queries": self.campaign.queries.all()}
