"""Releasing a linking campaign's gold standard."""

from collections import Counter

from annotator.kbp.links import write_gold
from assessment.linking.gold import gold_links, gold_state, linked_queries
from assessment.linking.scores import link_scores, scores_csv
from assessment.methods.agreement.coefficients import summarise
from assessment.releases.contents import Contents, Entry, Gap, RunScore, Source
from core.downloads import Download
from core.paging import Paged, paged


class LinksSource(Source):
    def counts(self) -> tuple[int, int, int, int]:
        state = gold_state(linked_queries(self.campaign))
        return state.settled, state.unlinked, state.tied, 0

    def gaps(self, kind: str, page: int) -> Paged[Gap]:
        documents = dict(self.campaign.queries.values_list("code", "docid"))
        lacking = [
            Gap(query.code, query.code, query.name, "", documents[query.code])
            for query in linked_queries(self.campaign).values()
            if not query.link and kind == ("disputed" if query.dispute else "unjudged")
        ]
        return paged(lacking, page)

    def read(self) -> None:
        self.linked = linked_queries(self.campaign)
        self.scores = link_scores(self.campaign, linked=self.linked).runs

    def contents(self) -> Contents:
        queries = self.linked.values()
        entries = [
            Entry(query.code, "", query.name, "", f"{query.link} {query.entity_type}", 0)
            for query in queries
            if query.link
        ]
        scores = [
            RunScore(
                run.name,
                {"queries": run.score.overall.queries, "correct": run.score.overall.correct},
                {"B-cubed+ F1": run.score.b3_plus.f1, "accuracy": run.score.overall.micro},
            )
            for run in self.scores
        ]
        files = [
            Download("gold.tab", write_gold(gold_links(self.linked).values())),
            scores_csv("scores.csv", self.scores),
        ]
        votes = Counter(
            tuple(vote.link for vote in query.votes) for query in queries if query.votes
        )
        return Contents(entries, scores, files, {"agreement": summarise(votes)})
