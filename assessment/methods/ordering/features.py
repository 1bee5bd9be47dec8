"""The columns that the models learn from. A column's scale sets how freely it is weighted."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import chain

import numpy as np
from numpy import log1p
from scipy import sparse

from annotator.kbp.records import INEXACT
from assessment.methods.ordering import groups
from assessment.methods.ordering.fillers import LIKENESSES, shape
from assessment.methods.ordering.groups import crossed, indicators, others
from assessment.methods.ordering.pool import Judged, Pool
from assessment.methods.ordering.traits import Traits

_MOST_WORDS = 6


def _in_common(*blocks: sparse.csr_array) -> sparse.csr_array:
    """Side by side, less the columns that only one item has, which teach nothing of another."""
    return sparse.hstack(
        [one[:, np.bincount(one.indices, minlength=one.shape[1]) > 1] for one in blocks], "csr"
    )


def _table(counts: Iterable[np.ndarray], flags: list[np.ndarray]) -> np.ndarray:
    """A column for each, made one at a time. The counts are damped."""
    columns = chain((log1p(count.astype(np.float32)) for count in counts), flags)
    return np.fromiter(columns, np.dtype((np.float32, len(flags[0])))).T


class Features:
    """Build this once for a pool: only its methods depend on judgments."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._lots: dict[int, np.ndarray] = {}

    def lots(self, seed: int) -> np.ndarray:
        if seed not in self._lots:
            self._lots[seed] = self.pool.lots(seed)
        return self._lots[seed]

    @cached_property
    def traits(self) -> Traits:
        return Traits(self.pool)

    @cached_property
    def reading_places(self) -> np.ndarray:
        """Each item's place by query, slot and filler, and then by document."""
        pool = self.pool
        answers = pool.answers
        order = sorted(range(pool.size), key=answers.__getitem__)
        # Least important first. One key of all four would take a tuple for each item.
        order.sort(key=lambda item: answers[item].docid)
        order.sort(key=pool.texts.__getitem__)
        order.sort(key=lambda item: answers[item].slot)
        order.sort(key=lambda item: answers[item].query)
        return np.argsort(order)

    @cached_property
    def identities(self) -> list[sparse.csr_array]:
        """Which team, slot, query and words: their weights mean nothing in another pool.

        They come in parts, since joining matrices takes three times their memory.
        """
        parts = (self._whose, self._where, self._words)
        return [_in_common(*part()) for part in parts]

    def _whose(self) -> list[sparse.csr_array]:
        pool, traits = self.pool, self.traits
        column, team, items = traits.columns, traits.team, np.arange(pool.size)
        return [
            pool.teams_in(items) * 0.8,
            pool.runs_in(items) * 0.4,
            pool.teams_in(pool.filler)[pool.filler] * 0.4,
            indicators(team, column["confidence"] * 0.4),
            indicators(team, column["distance"] * 0.25),
            indicators(crossed(team, pool.slot), 0.55),
            indicators(crossed(team, traits.kind), 0.4),
            indicators(crossed(team, pool.query), 0.4),
        ]

    def _where(self) -> list[sparse.csr_array]:
        pool, column = self.pool, self.traits.columns
        # The letters that open a document's id name its source.
        sources = groups.numbered(re.split(r"\d", a.docid, maxsplit=1)[0] for a in pool.answers)
        return [
            indicators(pool.slot, 0.8),
            indicators(pool.query, 0.4),
            indicators(sources, 0.4),
            indicators(pool.slot, column["filler in name"] * 0.3),
            indicators(pool.slot, column["distance"] * 0.25),
            indicators(pool.slot, column["teams"] * 0.25),
            indicators(pool.slot, column["standing, filler"] * 0.15),
        ]

    def _words(self) -> list[sparse.csr_array]:
        pool, kind = self.pool, self.traits.kind
        shapes = groups.numbered(map(cache(shape), (answer.filler for answer in pool.answers)))
        words = enumerate(text.split()[:_MOST_WORDS] for text in pool.texts)
        return [
            indicators(crossed(kind, shapes), 0.55),
            groups.contents(words, kind) * 0.55,
            pool.passages.cues * 0.55,
        ]

    @cached_property
    def _neighbourhoods(self) -> list[np.ndarray]:
        pool, traits = self.pool, self.traits
        last_words = groups.numbered(text.rpartition(" ")[2] for text in pool.texts)
        return [
            pool.filler,
            pool.query_slot,
            traits.filler_document,
            traits.query_document,
            traits.slot_document,
            traits.sentence,
            traits.query_text,
            traits.slot_text,
            traits.kind_text,
            crossed(pool.query, traits.kind_text),
            crossed(traits.kind, last_words),
            crossed(traits.team, pool.query),
            crossed(traits.team, pool.query_slot),
        ]

    def evidence(self, judged: Judged) -> np.ndarray:
        """How the items that resemble each item were judged. Its own verdict is left out."""
        pool = self.pool
        right = judged.spread(pool, judged.right)
        wrong = judged.spread(pool, ~judged.right)
        inexact = judged.spread(pool, judged.verdicts == INEXACT)
        counts = chain(
            (others(near, side) for near in self._neighbourhoods for side in (right, wrong)),
            (others(near, inexact) for near in (pool.filler, self.traits.slot_document)),
            (
                (pool.similar @ np.bincount(pool.filler, side))[pool.filler]
                for side in (right, wrong, inexact)
            ),
        )
        same_filler, same_slot = others(pool.filler, right), others(pool.query_slot, right)
        flags = [same_filler > 0, pool.single & (same_slot > same_filler)]
        return _table(counts, flags)

    def earlier_evidence(self, judged: Judged) -> np.ndarray:
        """As `evidence`, from the judgments made before each item's own.

        An order stops at a filler's first right item, so later verdicts give a false picture
        of those left unjudged. This has less to go on, but no such bias.
        """
        pool = self.pool

        def earlier(near: np.ndarray, side: np.ndarray) -> np.ndarray:
            counts = groups.total(near, judged.spread(pool, side))
            counts[judged.items] = groups.before(near[judged.items], side.astype(float))
            return counts

        sides = (judged.right, ~judged.right)
        counts = chain(
            (earlier(near, side) for near in self._neighbourhoods for side in sides),
            [earlier(pool.filler, judged.verdicts == INEXACT)],
        )
        same = self.precedents(judged)
        flags = [same["filler"], same["words"], pool.single & same["slot"] & ~same["filler"]]
        return _table(counts, flags)

    def precedents(self, judged: Judged) -> dict[str, np.ndarray]:
        """Whether something like each item had been found right before its own turn came."""
        pool, traits = self.pool, self.traits
        turn = np.full(pool.size, len(judged))
        turn[judged.items] = np.arange(len(judged))
        found = judged.items[judged.right]

        def first_found(grouping: np.ndarray) -> np.ndarray:
            return groups.lowest(grouping[found], turn[found], groups.count(grouping))

        same = {
            name: first_found(grouping)[grouping] < turn
            for name, grouping in (
                ("filler", pool.filler),
                ("slot", pool.query_slot),
                ("filler and document", traits.filler_document),
                ("document", traits.slot_document),
                ("sentence", crossed(pool.query_slot, traits.sentence)),
            )
        }
        by_filler = first_found(pool.filler)
        first, second, how = pool.alike
        for name, holds in zip(LIKENESSES, how.T, strict=True):
            earliest = groups.lowest(first[holds], by_filler[second[holds]], len(by_filler))
            same[name] = (earliest[pool.filler] < turn) & ~same["filler"]
        return same
