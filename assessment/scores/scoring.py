"""Which scores someone asked for."""

from collections.abc import Mapping
from functools import cached_property

from annotator.campaigns.models import Campaign
from annotator.kbp.records import Run
from annotator.kbp.rules import OFFICIAL
from assessment.methods.scoring.breakdowns import break_down
from assessment.methods.scoring.scorer import Outcome
from assessment.methods.scoring.tally import Tally
from assessment.scores.live import live_scores
from assessment.scores.subsets import subset_codes
from core.faults import Missing
from core.web.inputs import Input


class View(Input):
    """`mode` is official or anydoc and, from 2013, also ignoreoffsets or diagnostic."""

    mode: str = OFFICIAL
    subset: str = ""


class Scoring:
    """A campaign's runs, in one mode and on one set of queries."""

    def __init__(self, campaign: Campaign, view: View) -> None:
        campaign.rules.mode(view.mode)
        codes = subset_codes(campaign, view.subset) if view.subset else None
        self.campaign = campaign
        self.live = live_scores(campaign)
        self.runs = self.live.runs
        self._scored = self.live.scored(view.mode, codes)
        self.scorer = self._scored.scorer
        self.queries = self.live.queries_in(codes)
        self.query_names = {query.id: query.name for query in self.queries}
        self._outcomes: dict[int, list[Outcome]] = {}

    def run(self, run_id: int) -> Run:
        if run_id not in self.runs:
            raise Missing("There is no such run, or it was withdrawn.")
        return self.runs[run_id]

    def outcomes(self, run_id: int) -> list[Outcome]:
        if run_id not in self._outcomes:
            self._outcomes[run_id] = self.scorer.outcomes(self.run(run_id).responses)
        return self._outcomes[run_id]

    def tally(self, run_id: int) -> Tally:
        tallies = self._scored.tallies
        if run_id not in tallies:
            tallies[run_id] = self.scorer.tally(self.outcomes(run_id))
        return tallies[run_id]

    def parts(self, run_id: int, by: str) -> dict[str, Tally]:
        kept = self._scored.by_query if by == "query" else {}
        if run_id not in kept:
            outcomes = self.outcomes(run_id)
            kept[run_id] = break_down(
                by, self.scorer, outcomes, self.queries, lambda docid: self._genres[docid]
            )
        return kept[run_id]

    @cached_property
    def ranking(self) -> dict[int, Tally]:
        """By run id, the best F1 first."""
        tallies = {run_id: self.tally(run_id) for run_id in self.runs}
        return dict(sorted(tallies.items(), key=lambda entry: -(entry[1].f1 or 0)))

    @cached_property
    def _genres(self) -> Mapping[str, str]:
        return self.live.genres()
