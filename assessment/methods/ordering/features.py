"""The columns that the models learn from. A column's scale sets how freely it is weighted."""

import re
from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import cached_property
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


def _bags(bags: Iterable[Collection[Hashable]]) -> sparse.csr_array:
    """A row for each bag, and a column for each thing that is in any."""
    sizes = []

    def things() -> Iterator[Hashable]:
        for bag in bags:
            sizes.append(len(bag))
            yield from bag

    columns = groups.numbered(things())
    rows = np.repeat(np.arange(len(sizes)), sizes)
    return groups.incidence(rows, columns, (len(sizes), groups.count(columns)))


def _damped(counts: np.ndarray) -> np.ndarray:
    return log1p(counts.astype(np.float32))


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
        keys = [
            (*a[:2], text, a.docid, a) for a, text in zip(pool.answers, pool.texts, strict=True)
        ]
        return np.argsort(sorted(range(pool.size), key=keys.__getitem__))

    @cached_property
    def identities(self) -> sparse.csr_array:
        """Which team, slot, query and words: their weights mean nothing in another pool."""
        pool, traits = self.pool, self.traits
        column, team, items = traits.columns, traits.team, np.arange(pool.size)
        kinds = traits.kind.tolist()
        shapes = {filler: shape(filler) for filler in {a.filler for a in pool.answers}}
        # The letters that open a document's id name its source.
        sources = groups.numbered(re.split(r"\d", a.docid, maxsplit=1)[0] for a in pool.answers)
        words = _bags(
            [(kind, word) for word in text.split()[:_MOST_WORDS]]
            for kind, text in zip(kinds, pool.texts, strict=True)
        )
        cues = _bags(
            [(answer.slot, cue) for cue in passage.cues.split("\t") if cue]
            if (passage := pool.passages.get(answer))
            else ()
            for answer in pool.answers
        )
        blocks = [
            indicators(pool.slot, 0.8),
            indicators(pool.query, 0.4),
            indicators(sources, 0.4),
            pool.teams_in(items) * 0.8,
            pool.runs_in(items) * 0.4,
            pool.teams_in(pool.filler)[pool.filler] * 0.4,
            indicators(team, column["confidence"] * 0.4),
            indicators(team, column["distance"] * 0.25),
            indicators(crossed(team, pool.slot), 0.55),
            indicators(crossed(team, traits.kind), 0.4),
            indicators(crossed(team, pool.query), 0.4),
            indicators(pool.slot, column["filler in name"] * 0.3),
            indicators(pool.slot, column["distance"] * 0.25),
            indicators(pool.slot, column["teams"] * 0.25),
            indicators(pool.slot, column["standing, filler"] * 0.15),
            indicators(
                crossed(traits.kind, groups.numbered(shapes[a.filler] for a in pool.answers)), 0.55
            ),
            words * 0.55,
            cues * 0.55,
        ]
        return sparse.hstack(blocks, format="csr")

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
        return np.vstack([*map(_damped, counts), *flags]).T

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
        return np.vstack([*map(_damped, counts), *flags]).T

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
