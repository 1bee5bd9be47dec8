"""The answers that a key holds: the denominator of recall."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from annotator.kbp.records import CORRECT, KeyRow
from annotator.kbp.rules import Rules
from assessment.methods.scoring.matching import standing_row

Pair = tuple[str, str]  # query id, slot


class Reference:
    """`groups` are the key's accepted rows, grouped by what the mode matches on."""

    def __init__(
        self, rules: Rules, groups: Iterable[Sequence[KeyRow]], *, credits_known: bool
    ) -> None:
        self._rules = rules
        self._merged_into: dict[tuple[Pair, int], int] = {}
        rows: list[KeyRow] = []
        for alike in groups:
            if len(alike) > 1 and rules.best_verdict_stands:
                self._merge(alike)
                rows.append(standing_row(alike, rules))
            else:
                rows += alike
        self._answers: dict[Pair, dict[tuple[str, int], KeyRow]] = defaultdict(dict)
        for row in rows:
            if credits_known or row.verdict == CORRECT:
                self._answers[row.answer[:2]].setdefault((row.verdict, self._class_of(row)), row)
        self.counts = {pair: self._count(pair) for pair in self._answers}
        self.total = sum(self.counts.values())

    def _class_of(self, row: KeyRow) -> int:
        number = row.class_number
        while (row.answer[:2], number) in self._merged_into:
            number = self._merged_into[row.answer[:2], number]
        return number

    def _merge(self, rows: Sequence[KeyRow]) -> None:
        smallest, *others = sorted({self._class_of(row) for row in rows})
        for number in others:
            self._merged_into[rows[0].answer[:2], number] = smallest

    def _count(self, pair: Pair) -> int:
        answers = self._answers[pair]
        if not self._rules.slots[pair[1]].single:
            return len(answers)
        verdicts = {verdict for verdict, _ in answers}
        return len(verdicts) if self._rules.single_slot_counts_twice else 1

    def missed(self, found: Iterable[KeyRow]) -> list[KeyRow]:
        """A row of each class that is not among `found`. Any class fills a single-valued slot."""
        seen = {self._identity(row) for row in found}
        unseen: dict[tuple[Pair, int], KeyRow] = {}
        for answers in self._answers.values():
            for row in answers.values():
                if (identity := self._identity(row)) not in seen:
                    unseen.setdefault(identity, row)
        return list(unseen.values())

    def _identity(self, row: KeyRow) -> tuple[Pair, int]:
        single = self._rules.slots[row.answer.slot].single
        return row.answer[:2], 0 if single else self._class_of(row)
