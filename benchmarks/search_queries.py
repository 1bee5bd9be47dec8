"""Queries of each kind, drawn at random from a corpus's own text."""

import random
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from search.corpus.formats import read_documents
from search.engine.words import words_of
from search.text import Shown
from search.text.shown import collapse

_SAMPLE = 3000
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]{2,} [A-Z][a-z]{2,}\b")


@dataclass(frozen=True)
class Asked:
    kind: str
    query: str

    @property
    def exact(self) -> bool:
        return self.kind == "exact string"


def sample_queries(corpus: Path, each: int, seed: int) -> list[Asked]:
    chance = random.Random(seed)
    records = chance.sample(list(read_documents([corpus])), _SAMPLE)
    texts = [collapse(Shown.of(record.raw).text) for record in records]
    texts = [text for text in texts if text.count(" ") > 20]
    ranked = [word for word, _ in Counter(w for t in texts for w in words_of(t)).most_common()]
    stop = set(ranked[:20])
    common = [word for word in ranked[50:500] if word.isalpha()]
    rare = [word for word in ranked[5000:] if word.isalpha() and len(word) > 5]
    names = [name for text in texts for name in _NAME.findall(text)]
    stop_pairs = [" ".join(p) for t in texts for p in pairwise(words_of(t)) if stop.issuperset(p)]

    def in_a_row(split: Callable[[str], tuple[str, ...] | list[str]]) -> str:
        words = split(chance.choice(texts))
        start = chance.randrange(len(words) - 3)
        return " ".join(words[start : start + 3])

    pick = chance.choice
    kinds: dict[str, Callable[[], str]] = {
        "rare word": lambda: pick(rare),
        "name": lambda: f'"{pick(names)}"',
        "name and cues": lambda: f'"{pick(names)}" ({" OR ".join(chance.sample(common, 4))})',
        "common words, OR": lambda: " OR ".join(chance.sample(common, 3)),
        "AND, NOT": lambda: "{} AND {} AND NOT {}".format(*chance.sample(common, 3)),
        "phrase": lambda: f'"{in_a_row(words_of)}"',
        "phrase of stop words": lambda: f'"{pick(stop_pairs)}"',
        "proximity": lambda: '"{} {}"~5'.format(*chance.sample(common, 2)),
        "prefix": lambda: pick(rare)[:4] + "*",
        "fuzzy": lambda: pick(rare) + "~",
        "exact string": lambda: in_a_row(str.split),
    }
    return [Asked(kind, make()) for kind, make in kinds.items() for _ in range(each)]


def by_kind(queries: list[Asked], times: list[float]) -> dict[str, list[float]]:
    grouped: dict[str, list[float]] = {}
    for asked, taken in zip(queries, times, strict=True):
        grouped.setdefault(asked.kind, []).append(taken)
    return grouped | {"all": times}
