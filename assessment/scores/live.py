"""A campaign's runs and key in memory, kept until either changes."""

from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock

from annotator.campaigns.models import Campaign
from annotator.campaigns.queries import query_records
from annotator.kbp.records import ACCEPTED, Answer, Query
from annotator.kbp.rules import OFFICIAL
from assessment.methods.scoring.scorer import Scorer
from assessment.methods.scoring.tally import Tally
from assessment.pool.key import answers_by_item, pooled_runs, scored_rows
from assessment.pool.locking import pool_revision
from core.database import in_batches, one_moment
from search.corpus.models import Document
from search.corpus.records import genre_of


class PooledRuns:
    """What judging does not change. `runs` are those not withdrawn, by id."""

    def __init__(self, campaign: Campaign, stamp: object) -> None:
        self.stamp = stamp
        self.answers = answers_by_item(campaign)
        self.runs = pooled_runs(campaign, self.answers)

    @cached_property
    def given(self) -> set[Answer]:
        return {response.answer for run in self.runs.values() for response in run.responses}


@dataclass(frozen=True)
class Scored:
    """A scorer, and its tallies so far by run id: overall, and by query."""

    view: object
    scorer: Scorer
    tallies: dict[int, Tally] = field(default_factory=dict)
    by_query: dict[int, dict[str, Tally]] = field(default_factory=dict)


class LiveScores:
    def __init__(
        self, campaign: Campaign, queries: list[Query], pooled: PooledRuns, stamp: object
    ) -> None:
        self.stamp = stamp
        self.rules = campaign.rules
        self.queries = queries
        self.pooled = pooled
        self.runs = pooled.runs
        self._corpus = campaign.corpus_id
        self.key = scored_rows(campaign, pooled.answers)
        self._last: Scored | None = None

    def scored(self, mode: str = OFFICIAL, codes: frozenset[str] | None = None) -> Scored:
        """With `codes`, only those queries count."""
        last = self._last
        if not last or last.view != (mode, codes):
            scorer = Scorer(self.rules, self.queries_in(codes), self.key, mode)
            last = self._last = Scored((mode, codes), scorer)
        return last

    def queries_in(self, codes: frozenset[str] | None) -> list[Query]:
        return [query for query in self.queries if codes is None or query.id in codes]

    @cached_property
    def pool_counts(self) -> tuple[int, int, int]:
        """Items that the runs give, those of them with no verdict, and answers with no class."""
        given = self.pooled.given
        waiting = given.difference(row.answer for row in self.key)
        unclassed = sum(row.verdict in ACCEPTED and not row.class_number for row in self.key)
        return len(given), len(waiting), unclassed

    def genres(self) -> dict[str, str]:
        """By document id. Not kept, since a later import may supply a missing document."""
        docids = {row.answer.docid for row in self.key}
        docids.update(answer.docid for answer in self.pooled.given)
        genres = {docid: genre_of(docid) for docid in docids}
        documents = Document.objects.filter(corpus=self._corpus).exclude(genre="")
        for batch in in_batches(docids):
            genres.update(documents.filter(docid__in=batch).values_list("docid", "genre"))
        return genres


# One campaign at a time, loaded by one thread at a time, since a large pool takes much memory.
_kept: LiveScores | None = None
_loading = Lock()


def live_scores(campaign: Campaign) -> LiveScores:
    global _kept
    with _loading, one_moment():
        queries, identity = query_records(campaign), (campaign.pk, campaign.created)
        stamp = identity, pool_revision(campaign), campaign.own_slots, queries
        if _kept and _kept.stamp == stamp:
            return _kept
        runs = list(campaign.runs.order_by("pk").values_list())
        runs_stamp = identity, runs, campaign.items.count()
        pooled = _kept.pooled if _kept and _kept.pooled.stamp == runs_stamp else None
        _kept = None
        _kept = LiveScores(campaign, queries, pooled or PooledRuns(campaign, runs_stamp), stamp)
        return _kept
