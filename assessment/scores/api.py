from typing import Annotated, Literal

from pydantic import Field

from annotator.campaigns.views import SLOT_FILLING, CampaignApi
from assessment.methods.scoring.curves import Point
from assessment.methods.scoring.tally import Result
from assessment.scores import details, subsets
from assessment.scores.leaderboard import (
    Leaderboard,
    ScoreRow,
    TestRow,
    leaderboard,
    pairwise_tests,
)
from assessment.scores.scoring import Scoring, View
from assessment.scores.tables import rows_csv
from core.downloads import Download
from core.paging import Paged, paged
from core.web.inputs import Id, Input, Name, Paging


class OfRuns(View):
    """Of one run or, with no `run`, of all."""

    run: Id | None = None


class Split(OfRuns):
    by: Literal["slot", "query", "type", "genre"] = "slot"


class PagedView(View, Paging):
    pass


class ErrorsView(PagedView):
    result: Result | None = None


class NewSubset(Input):
    """An entry of `queries` may hold several ids, with spaces or commas between them."""

    name: Name
    queries: Annotated[list[Annotated[str, Field(max_length=200_000)]], Field(max_length=10_000)]


class ScoresBase(CampaignApi):
    tasks = SLOT_FILLING

    def scoring(self, view: View) -> Scoring:
        return Scoring(self.campaign, view)

    def filename(self, view: View, *what: str) -> str:
        return "-".join(filter(None, [self.campaign.name, *what, view.mode, view.subset])) + ".csv"


class ScoresApi(ScoresBase):
    def get(self, params: View) -> Leaderboard:
        """Every run's score from the live key, the best first."""
        return leaderboard(self.scoring(params))


class ScoresCsvApi(ScoresBase):
    def get(self, params: View) -> Download:
        """The leaderboard as CSV."""
        rows = leaderboard(self.scoring(params)).rows
        return rows_csv(self.filename(params, "scores"), ScoreRow, rows)


class BreakdownApi(ScoresBase):
    def get(self, params: Split) -> list[details.PartRow]:
        """Scores by slot, query, entity type or genre."""
        return details.part_rows(self.scoring(params), params.by, params.run)


class BreakdownCsvApi(ScoresBase):
    def get(self, params: Split) -> Download:
        """A breakdown as CSV."""
        rows = details.part_rows(self.scoring(params), params.by, params.run)
        return rows_csv(self.filename(params, "by", params.by), details.PartRow, rows)


class TestsApi(ScoresBase):
    def get(self, params: OfRuns) -> list[TestRow]:
        """Wilcoxon tests of one run against the others, or of every pair."""
        return pairwise_tests(self.scoring(params), params.run)


class TestsCsvApi(ScoresBase):
    def get(self, params: OfRuns) -> Download:
        """The tests as CSV."""
        rows = pairwise_tests(self.scoring(params), params.run)
        return rows_csv(self.filename(params, "tests"), TestRow, rows)


class ErrorsApi(ScoresBase):
    def get(self, run: int, params: ErrorsView) -> Paged[details.ErrorRow]:
        """The run's responses that earned nothing."""
        rows = details.error_rows(self.scoring(params), run, params.result)
        return paged(rows, params.page)


class ErrorsCsvApi(ScoresBase):
    def get(self, run: int, params: ErrorsView) -> Download:
        """The run's errors as CSV."""
        scoring = self.scoring(params)
        filename = self.filename(params, scoring.run(run).name, "errors")
        return rows_csv(filename, details.ErrorRow, details.error_rows(scoring, run, params.result))


class MissesApi(ScoresBase):
    def get(self, run: int, params: PagedView) -> Paged[details.MissRow]:
        """The key's answers that the run did not find."""
        return paged(details.miss_rows(self.scoring(params), run), params.page)


class MissesCsvApi(ScoresBase):
    def get(self, run: int, params: View) -> Download:
        """The run's misses as CSV."""
        scoring = self.scoring(params)
        filename = self.filename(params, scoring.run(run).name, "misses")
        return rows_csv(filename, details.MissRow, details.miss_rows(scoring, run))


class CurveApi(ScoresBase):
    def get(self, run: int, params: View) -> list[Point]:
        """The run's score at each confidence."""
        return details.curve(self.scoring(params), run)


class CurveCsvApi(ScoresBase):
    def get(self, run: int, params: View) -> Download:
        """The run's curve as CSV."""
        scoring = self.scoring(params)
        filename = self.filename(params, scoring.run(run).name, "curve")
        return rows_csv(filename, Point, details.curve(scoring, run))


class SubsetsApi(ScoresBase):
    def get(self) -> list[subsets.SubsetRow]:
        """The named subsets of queries."""
        return subsets.subset_rows(self.campaign)

    def post(self, body: NewSubset) -> subsets.SubsetRow:
        """Name a subset of queries, to score it apart."""
        codes = set(" ".join(body.queries).replace(",", " ").split())
        return subsets.subset_row(subsets.create_subset(body.name, codes, actor=self.member))


class SubsetApi(ScoresBase):
    def delete(self, subset: int) -> None:
        """Forget a subset."""
        subsets.delete_subset(subset, actor=self.member)
