"""A real year's pool, for the benchmarks of ordering."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from annotator.kbp.keys import read_key
from annotator.kbp.queries import read_queries
from annotator.kbp.records import CORRECT, WRONG, Answer, KeyRow, Query, Response, Run
from annotator.kbp.rules import Rules, rules_for
from annotator.kbp.runs import read_runs
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.pool import Judged, Pool
from assessment.methods.ordering.replay import Truth, truth_of

MANUAL = "LDC"


class Year(NamedTuple):
    rules: Rules
    queries: list[Query]
    runs: list[Run]
    key: list[KeyRow]

    def features(self) -> Features:
        return Features(Pool(self.rules, self.queries, self.runs, manual={MANUAL}))

    def opened(self) -> tuple[Features, Truth]:
        features = self.features()
        return features, truth_of(features.pool, self.key)

    def with_manual_run(self) -> "Year":
        """The key's rows that no run gave count in the official recall."""
        given = {response.answer for run in self.runs for response in run.responses}
        fills = [Response(row.answer, None, 1) for row in self.key if row.answer not in given]
        return self._replace(runs=[*self.runs, Run(MANUAL, MANUAL, fills)])

    def multiplied(self, times: int) -> "Year":
        """With `times` copies of each query, each with its own documents."""

        def copy(row: Response | KeyRow, number: int) -> Answer:
            answer = row.answer
            return answer._replace(
                query=f"{answer.query}.{number}", docid=f"{answer.docid}.{number}"
            )

        copies = range(times)
        return Year(
            self.rules,
            [query._replace(id=f"{query.id}.{n}") for n in copies for query in self.queries],
            [
                run._replace(
                    responses=[r._replace(answer=copy(r, n)) for n in copies for r in run.responses]
                )
                for run in self.runs
            ],
            [row._replace(answer=copy(row, n)) for n in copies for row in self.key],
        )


def read_year(shared: Path, year: int) -> Year:
    folder, rules = shared / "kbp" / f"sf{year}", rules_for(year)
    queries = read_queries(next(folder.glob("queries.xml*")))
    runs, _ = read_runs(sorted((folder / "runs").iterdir()), rules, queries)
    return Year(rules, queries, runs, read_key(folder / "key.tsv.gz", rules)[0])


def with_errors(judged: Judged, share: float, seed: int) -> tuple[Judged, np.ndarray]:
    """Right becomes Wrong, and wrong becomes Correct in a class of its own. Also says where."""
    flipped = np.random.default_rng(seed).random(len(judged)) < share
    verdicts = np.where(flipped, np.where(judged.right, WRONG, CORRECT), judged.verdicts)
    classes = np.where(flipped & ~judged.right, 10**6 + judged.items, judged.classes)
    return Judged(judged.items, verdicts, classes), flipped
