"""Releasing a slot-filling key."""

from django.db.models import QuerySet

from annotator.campaigns.access import operator
from annotator.kbp.keys import write_key
from annotator.kbp.records import ACCEPTED, KeyRow
from assessment.agreement.assessors import assessor_report
from assessment.classes.boards import slot_rows
from assessment.methods.scoring.matching import conflicts
from assessment.pool.key import key_rows
from assessment.pool.models import DISPUTED, UNJUDGED, Item
from assessment.releases.contents import GAPS, Contents, Entry, Gap, RunScore, Source
from assessment.reports import figures
from assessment.reports.genres import genre_table
from assessment.reports.slots import key_fills, slot_tables
from assessment.scores.leaderboard import ScoreRow, leaderboard
from assessment.scores.scoring import Scoring, View
from assessment.scores.tables import rows_csv
from core.downloads import Download
from core.paging import Paged, paged

COUNTS = ("responses", "correct", "redundant", "inexact", "wrong", "unjudged", "reference")
MAY_COUNT_TWICE = ("not_compared", "same_words")


class FillsSource(Source):
    def lacking(self, kind: str) -> QuerySet[Item]:
        items = self.campaign.items
        return {
            "unjudged": items.given().filter(verdict=UNJUDGED),
            "disputed": items.filter(verdict=DISPUTED),
            "unclassed": items.filter(verdict__in=ACCEPTED, answer_class=None),
        }[kind]

    def counts(self) -> tuple[int, int, int, int]:
        unjudged, disputed, unclassed = (self.lacking(kind).count() for kind in GAPS)
        return self.campaign.items.in_key().count(), unjudged, disputed, unclassed

    def uncompared(self) -> int:
        return sum(
            any(concern.kind in MAY_COUNT_TWICE for concern in row.concerns)
            for row in slot_rows(operator(self.campaign))
        )

    def gaps(self, kind: str, page: int) -> Paged[Gap]:
        items = self.lacking(kind).order_by("query", "slot", "pk")
        rows = items.values_list("digest", "query__code", "query__name", "slot", "filler")
        return paged(rows, page, lambda row: Gap(*row))

    def read(self) -> None:
        self.key = key_rows(self.campaign)
        self.fills = key_fills(self.campaign)
        self.scoring = Scoring(self.campaign, View())

    def contents(self) -> Contents:
        campaign = self.campaign
        board = leaderboard(self.scoring)
        slots, genres = slot_tables(campaign, self.fills), genre_table(campaign, self.fills)
        files = [
            Download("key.tsv", write_key(self.key, campaign.rules)),
            rows_csv("scores.csv", ScoreRow, board.rows),
            figures.slots_csv("slots.csv", slots),
            figures.genres_csv("genres.csv", genres),
        ]
        report = {
            "tables": [(table, figures.slots_chart(table)) for table in slots],
            "genres": genres,
            "agreement": assessor_report(campaign).overall,
            "conflicts": conflicts(self.key, campaign.rules),
        }
        scores = list(map(run_score, board.rows))
        return Contents(list(map(entry_of, self.key)), scores, files, report)


def entry_of(row: KeyRow) -> Entry:
    query, slot, filler, *provenance = row.answer
    return Entry(query, slot, filler, "\t".join(provenance), row.verdict, row.class_number)


def run_score(row: ScoreRow) -> RunScore:
    score = row.score
    return RunScore(
        row.name,
        {name: getattr(score, name) for name in COUNTS},
        {"precision": score.precision, "recall": score.recall, "f1": score.f1},
    )
