"""A pool as arrays, and the judgments made on it so far."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

import numpy as np
from scipy import sparse

from annotator.kbp.records import ACCEPTED, Answer, KeyRow, Query, Run
from annotator.kbp.rules import Rules
from assessment.methods.ordering import groups
from assessment.methods.ordering.fillers import Alike, alike_pairs, normalised
from assessment.methods.ordering.passages import Passage, Passages


class Pool:
    """Items are numbered run by run, in the alphabetical order of teams.

    `manual` names the runs that annotators made, and `unpooled` are judged answers that no
    run gave. Most attributes are groupings: see `groups`.
    """

    def __init__(
        self,
        rules: Rules,
        queries: Iterable[Query],
        runs: Iterable[Run],
        *,
        manual: Collection[str] = (),
        unpooled: Iterable[Answer] = (),
        passages: Iterable[tuple[Answer, Passage]] = (),
    ) -> None:
        self.rules = rules
        self.queries = {query.id: query for query in queries}
        self.runs = sorted(runs, key=lambda run: (run.team.casefold(), run.name))
        self.is_manual = np.array([run.name in manual for run in self.runs], bool)
        self.systems = [run for run in self.runs if run.name not in manual]
        given = [response.answer for run in self.runs for response in run.responses]
        self.answers = list(dict.fromkeys([*given, *unpooled]))
        self.numbers = {answer: number for number, answer in enumerate(self.answers)}
        self.size = len(self.answers)

        self.run_team = groups.numbered(run.team for run in self.runs)
        self.run_sizes = np.array([len(run.responses) for run in self.runs], np.int64)
        self.response_item = np.array([self.numbers[answer] for answer in given], np.int64)
        self.response_run = np.repeat(np.arange(len(self.runs)), self.run_sizes)
        self.response_team = self.run_team[self.response_run]

        self.query = groups.numbered(answer.query for answer in self.answers)
        self.slot = groups.numbered(answer.slot for answer in self.answers)
        self.document = groups.numbered(answer.docid for answer in self.answers)
        self.query_slot = groups.crossed(self.query, self.slot)
        self.single = np.array([rules.slots[answer.slot].single for answer in self.answers], bool)
        texts = {filler: normalised(filler) for filler in {a.filler for a in self.answers}}
        self.texts = [texts[answer.filler] for answer in self.answers]
        self.text = groups.numbered(self.texts)
        # A filler is one normalised string in one slot of one query.
        self.filler = groups.crossed(self.query_slot, self.text)
        # Once one of a set of rivals is right, the others are unlikely to add to the key.
        self.rivals = groups.crossed(self.query_slot, np.where(self.single, 0, self.text))
        found = ((self.numbers[a], passage) for a, passage in passages if a in self.numbers)
        self.passages = Passages.of(found, self.slot)

    def narrowed(self, runs: Iterable[Run]) -> "Pool":
        """The pool of some of these runs, or of some of their responses."""
        manual = {run.name for run in self.runs} - {run.name for run in self.systems}
        pool = Pool(self.rules, self.queries.values(), runs, manual=manual)
        items = np.array([self.numbers[answer] for answer in pool.answers], np.int64)
        pool.passages = self.passages.at(items)
        return pool

    def without_manual_runs(self) -> "Pool":
        return self.narrowed(self.systems)

    def teams_in(self, grouping: np.ndarray) -> sparse.csr_array:
        """Groups by teams: 1 where the team gave any item of the group."""
        shape = groups.count(grouping), groups.count(self.run_team)
        return groups.incidence(grouping[self.response_item], self.response_team, shape)

    def runs_in(self, grouping: np.ndarray) -> sparse.csr_array:
        shape = groups.count(grouping), len(self.runs)
        return groups.incidence(grouping[self.response_item], self.response_run, shape)

    def votes(self, grouping: np.ndarray) -> np.ndarray:
        """For each item, the number of teams that gave any item of its group."""
        return self.teams_in(grouping).sum(axis=1)[grouping]

    def best_response(self, values: np.ndarray) -> np.ndarray:
        """For each item, the highest of `values` among the responses that gave it."""
        return groups.highest(self.response_item, values, self.size)

    @cached_property
    def alike(self) -> Alike:
        items = groups.firsts(self.filler)
        return alike_pairs([self.texts[item] for item in items], self.query_slot[items])

    @cached_property
    def similar(self) -> sparse.csr_array:
        """Fillers by fillers: 1 where they share most of their words."""
        first, second, how = self.alike
        fillers = groups.count(self.filler)
        return groups.incidence(first[how[:, 0]], second[how[:, 0]], (fillers, fillers))

    def lots(self, seed: int) -> np.ndarray:
        """A uniform number in (0, 1) for each item, which stays as runs come and go."""
        digests = b"".join(
            blake2b("\t".join((str(seed), *answer)).encode(), digest_size=4).digest()
            for answer in self.answers
        )
        return (np.frombuffer(digests, "<u4") + 0.5) / 2**32


@dataclass(frozen=True)
class Judged:
    """Items in the order in which they were judged. Class 0 is no class."""

    items: np.ndarray
    verdicts: np.ndarray
    classes: np.ndarray

    @classmethod
    def of(cls, pool: Pool, rows: Sequence[KeyRow]) -> "Judged":
        """Rows outside the pool are left out, and so are an answer's later rows."""
        first_rows: dict[int, KeyRow] = {}
        for row in rows:
            if row.answer in pool.numbers:
                first_rows.setdefault(pool.numbers[row.answer], row)
        return cls(
            np.fromiter(first_rows, np.int64),
            np.array([row.verdict for row in first_rows.values()], "U1"),
            np.array([row.class_number for row in first_rows.values()], np.int64),
        )

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, chosen: np.ndarray | slice) -> "Judged":
        return Judged(self.items[chosen], self.verdicts[chosen], self.classes[chosen])

    @cached_property
    def right(self) -> np.ndarray:
        return np.isin(self.verdicts, ACCEPTED)

    def spread(self, pool: Pool, values: np.ndarray | float) -> np.ndarray:
        """`values` by item of the pool, with 0 for the unjudged."""
        by_item = np.zeros(pool.size)
        by_item[self.items] = values
        return by_item

    def unjudged(self, pool: Pool) -> np.ndarray:
        return np.flatnonzero(self.spread(pool, 1) == 0)

    def class_groups(self, pool: Pool) -> np.ndarray:
        """A single-valued slot is one class, and so is a filler that has no class yet."""
        labels = np.where(self.classes > 0, self.classes, -1 - pool.text[self.items])
        labels[pool.single[self.items]] = 0
        within_slot = np.unique(labels, return_inverse=True)[1]
        return groups.crossed(pool.query_slot[self.items], within_slot)

    def finds(self, pool: Pool) -> np.ndarray:
        """Which judgments were the first right one of their class."""
        places = np.flatnonzero(self.right)
        first = np.zeros(len(self), bool)
        first[places[groups.firsts(self[places].class_groups(pool))]] = True
        return first

    def rows(self, pool: Pool) -> list[KeyRow]:
        columns = zip(self.items, self.verdicts.tolist(), self.classes.tolist(), strict=True)
        return [KeyRow(pool.answers[item], verdict, number) for item, verdict, number in columns]
