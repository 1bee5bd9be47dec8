"""A campaign's runs and key in memory, kept until either changes."""

from functools import cached_property

from annotator.campaigns.models import Campaign
from annotator.campaigns.queries import query_records
from annotator.kbp.records import ACCEPTED, KeyRow, Query
from annotator.kbp.rules import OFFICIAL
from assessment.methods.scoring.scorer import Scorer
from assessment.pool.key import answers_by_item, pooled_runs
from assessment.pool.locking import pool_revision
from core.database import in_batches
from search.corpus.models import Document
from search.corpus.records import genre_of


class LiveScores:
    """`runs` are those not withdrawn, by id. Rows of `key` hold only what scoring needs."""

    def __init__(self, campaign: Campaign, queries: list[Query], stamp: object) -> None:
        self.stamp = stamp
        self.rules = campaign.rules
        self.queries = queries
        self._corpus = campaign.corpus_id
        answers = answers_by_item(campaign)
        self.runs = pooled_runs(campaign, answers)
        judged = campaign.items.in_key().order_by("standing_id")
        self.key = [
            KeyRow(answers[item], verdict, number or 0)
            for item, verdict, number in judged.values_list("pk", "verdict", "answer_class__number")
            if item in answers
        ]
        self._last: tuple[object, Scorer] | None = None

    def scorer(self, mode: str = OFFICIAL, codes: frozenset[str] | None = None) -> Scorer:
        """With `codes`, only those queries count."""
        last = self._last
        if not last or last[0] != (mode, codes):
            scorer = Scorer(self.rules, self.queries_in(codes), self.key, mode)
            last = self._last = (mode, codes), scorer
        return last[1]

    def queries_in(self, codes: frozenset[str] | None) -> list[Query]:
        return [query for query in self.queries if codes is None or query.id in codes]

    @cached_property
    def pool_counts(self) -> tuple[int, int, int]:
        """Items that the runs give, those of them with no verdict, and answers with no class."""
        given = {response.answer for run in self.runs.values() for response in run.responses}
        waiting = given.difference(row.answer for row in self.key)
        unclassed = sum(row.verdict in ACCEPTED and not row.class_number for row in self.key)
        return len(given), len(waiting), unclassed

    def genres(self) -> dict[str, str]:
        """By document id. Not kept, since a later import may supply a missing document."""
        docids = {row.answer.docid for row in self.key}
        docids.update(given.answer.docid for run in self.runs.values() for given in run.responses)
        genres = {docid: genre_of(docid) for docid in docids}
        documents = Document.objects.filter(corpus=self._corpus).exclude(genre="")
        for batch in in_batches(docids):
            genres.update(documents.filter(docid__in=batch).values_list("docid", "genre"))
        return genres


# One campaign at a time, since a large pool takes tens of megabytes.
_kept: LiveScores | None = None


def live_scores(campaign: Campaign) -> LiveScores:
    global _kept
    queries = query_records(campaign)
    # The revision is read before the pool, so a change in between only costs a reload.
    stamp = campaign.pk, campaign.created, pool_revision(campaign), campaign.own_slots, queries
    kept = _kept
    if not kept or kept.stamp != stamp:
        kept = _kept = None
        kept = _kept = LiveScores(campaign, queries, stamp)
    return kept
