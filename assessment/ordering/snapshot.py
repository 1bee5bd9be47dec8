"""A campaign's pool and key, read into the arrays that the methods work on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from annotator.campaigns.models import Campaign
from annotator.kbp.records import Answer, KeyRow, Query
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.passages import Passage, passage_of
from assessment.methods.ordering.pool import Judged, Pool
from assessment.pool.key import answers_by_item, pooled_runs, scored_rows
from assessment.pool.locking import pool_revision
from core.database import in_batches, one_moment
from search.corpus.documents import raw_texts

DOCUMENTS_AT_ONCE = 500


class Snapshot:
    """By item of the pool: its id, and in `standing` that of the judgment behind its verdict."""

    def __init__(self, campaign: Campaign) -> None:
        with one_moment():
            self.revision = pool_revision(campaign)
            answers = answers_by_item(campaign)
            key = scored_rows(campaign, answers)
            standing = campaign.items.in_key().order_by("standing_id").values_list("standing")
            judgment_ids = np.fromiter((pk for (pk,) in standing.iterator()), np.int64)
            runs = pooled_runs(campaign, answers)
            queries = {query.code: query.record for query in campaign.queries.all()}
        self.pool = Pool(
            campaign.rules,
            queries.values(),
            runs.values(),
            manual=set(campaign.runs.filter(is_manual=True).values_list("name", flat=True)),
            unpooled=(row.answer for row in key),
            passages=_passages(campaign, queries, answers.values()),
        )
        self.features = Features(self.pool)
        self.judged = Judged.of(self.pool, key)
        self.item_ids, self.standing = np.zeros((2, self.pool.size), np.int64)
        self.standing[self.judged.items] = judgment_ids
        for item_id, answer in answers.items():
            if answer in self.pool.numbers:
                self.item_ids[self.pool.numbers[answer]] = item_id

    def key(self) -> list[KeyRow]:
        return self.judged.rows(self.pool)


def _passages(
    campaign: Campaign, queries: dict[str, Query], answers: Iterable[Answer]
) -> Iterator[tuple[Answer, Passage]]:
    citing = defaultdict(list)
    for answer in answers:
        citing[answer.docid].append(answer)
    for docids in in_batches(citing, DOCUMENTS_AT_ONCE):
        for docid, raw in raw_texts(campaign.corpus_id, docids).items():
            for answer in citing[docid]:
                yield answer, passage_of(answer, queries[answer.query], raw)
