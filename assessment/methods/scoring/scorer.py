"""Scoring runs against a key."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from annotator.kbp.records import ACCEPTED, CORRECT, INEXACT, Answer, KeyRow, Query, Response
from annotator.kbp.rules import OFFICIAL, Rules
from assessment.methods.scoring.matching import (
    Group,
    group_rows,
    match_key,
    standing_row,
    with_own_classes,
)
from assessment.methods.scoring.reference import Pair, Reference
from assessment.methods.scoring.tally import Result, Tally


class Outcome(NamedTuple):
    """`row` is the key row that decided the result; None if the response is unjudged."""

    response: Response
    result: Result
    row: KeyRow | None


class Scorer:
    """Indexes a key once, to score any number of runs. Only `queries` count."""

    def __init__(
        self, rules: Rules, queries: Iterable[Query], key: Iterable[KeyRow], mode: str = OFFICIAL
    ) -> None:
        self.rules = rules
        self._ignores_known = rules.mode(mode).ignores_known
        credits_known = rules.redundant_earns_credit and not self._ignores_known
        self.hits = (Result.CORRECT, Result.KNOWN) if credits_known else (Result.CORRECT,)
        self._is_single = {pair: slot.single for pair, slot in rules.scored_slots(queries).items()}
        self._match_key = match_key(rules, mode)
        rows = with_own_classes((row for row in key if row.answer[:2] in self._is_single), rules)
        groups = group_rows(rows, self._match_key)
        self._rows = {match: standing_row(alike, rules) for match, alike in groups.items()}
        self._accepted = [
            accepted
            for alike in groups.values()
            if (accepted := [row for row in alike if row.verdict in ACCEPTED])
        ]
        self.reference = Reference(rules, self._accepted, credits_known=credits_known)

    def outcomes(self, responses: Iterable[Response]) -> list[Outcome]:
        """One for each response that counts, in file order."""
        outcomes = []
        answered: set[Pair] = set()
        found: set[tuple[Pair, int]] = set()
        for response in responses:
            pair = response.answer[:2]
            single = self._is_single.get(pair)
            if single is None or (single and pair in answered):
                continue
            answered.add(pair)
            row = self._rows.get(self._match_key(response.answer))
            if row is None:
                result = Result.UNJUDGED
            elif row.verdict not in ACCEPTED:
                result = Result.INEXACT if row.verdict == INEXACT else Result.WRONG
            elif row.verdict != CORRECT and not self.rules.redundant_earns_credit:
                result = Result.KNOWN
            elif (pair, row.class_number) in found:
                result = Result.REPEATED
            else:
                found.add((pair, row.class_number))
                result = Result.CORRECT if row.verdict == CORRECT else Result.KNOWN
            if not (self._ignores_known and result is Result.KNOWN):
                outcomes.append(Outcome(response, result, row))
        return outcomes

    def score(self, responses: Iterable[Response]) -> Tally:
        return self.tally(self.outcomes(responses))

    def tally(self, outcomes: Iterable[Outcome]) -> Tally:
        results = (outcome.result for outcome in outcomes)
        return Tally.of(results, self.reference.total, self.hits)

    def breakdown(
        self, outcomes: Iterable[Outcome], group_of: Callable[[str, str], Group]
    ) -> dict[Group, Tally]:
        """A tally for each `group_of(query id, slot)` that has a response or an answer."""
        references: Counter[Group] = Counter()
        for pair, count in self.reference.counts.items():
            references[group_of(*pair)] += count
        return self._tallies(outcomes, references, lambda answer: group_of(*answer[:2]))

    def by_document(
        self, outcomes: Iterable[Outcome], group_of: Callable[[str], Group]
    ) -> dict[Group, Tally]:
        """A tally for each `group_of(docid)`, such as a genre.

        A group's reference is the answers that its documents hold, so groups may share some.
        """
        within: dict[Group, list[list[KeyRow]]] = defaultdict(list)
        for alike in self._accepted:
            for group, rows in group_rows(alike, lambda answer: group_of(answer.docid)).items():
                within[group].append(rows)
        references = {
            group: Reference(self.rules, rows, credits_known=Result.KNOWN in self.hits).total
            for group, rows in within.items()
        }
        return self._tallies(outcomes, references, lambda answer: group_of(answer.docid))

    def _tallies(
        self,
        outcomes: Iterable[Outcome],
        references: Mapping[Group, int],
        group_of: Callable[[Answer], Group],
    ) -> dict[Group, Tally]:
        results: dict[Group, list[Result]] = defaultdict(list, {group: [] for group in references})
        for response, result, row in outcomes:
            # In a lenient mode, a hit belongs where the key found the answer.
            answer = row.answer if row and result in self.hits else response.answer
            results[group_of(answer)].append(result)
        return {
            group: Tally.of(found, references.get(group, 0), self.hits)
            for group, found in results.items()
        }

    def misses(self, outcomes: Iterable[Outcome]) -> list[KeyRow]:
        """One key row for each answer that the run did not find."""
        return self.reference.missed(
            row for _, result, row in outcomes if row and result in self.hits
        )
