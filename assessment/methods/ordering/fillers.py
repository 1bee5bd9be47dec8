"""When two fillers are the same string, and when they may be the same answer."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.distance import JaroWinkler
from rapidfuzz.process import cdist

# Longer fillers are junk, and would only slow the comparisons.
_LONGEST = 100
# A slot's fillers are compared with this many alphabetical neighbours, which bounds the time.
_BLOCK = 400
_WORD = re.compile(r"\w+")
_MINOR_WORDS = {"of", "and", "for"}

LIKENESSES = ("words", "longer", "shorter", "spelling", "stem", "acronym", "last word", "loose")


class Alike(NamedTuple):
    """Pairs of one slot's fillers, both ways round. `how` has a column for each likeness."""

    first: np.ndarray
    second: np.ndarray
    how: np.ndarray


def normalised(filler: str) -> str:
    """Without case, punctuation or 'the'."""
    words = _WORD.findall(html.unescape(filler[:_LONGEST]).casefold().replace(".", ""))
    return " ".join(word for word in words if word != "the")


def shape(filler: str) -> str:
    """'Aa Aa' for a name, '0-0-A' for a date without a day."""
    kinds = (
        "0" if sign.isdigit() else "A" if sign.isupper() else "a" if sign.isalpha() else sign
        for sign in filler[:40]
    )
    return re.sub(r"(.)\1+", r"\1", "".join(kinds))[:8]


def alike_pairs(texts: Sequence[str], slots: np.ndarray) -> Alike:
    """`texts` are normalised fillers, and `slots` says which of them compete."""
    order = np.lexsort((np.array(texts), slots))
    nothing = np.zeros(0, np.int64)
    found = [(nothing, nothing, np.zeros((0, len(LIKENESSES)), bool))]
    for rivals in np.split(order, np.flatnonzero(np.diff(slots[order])) + 1):
        for start in range(0, len(rivals) - 1, _BLOCK):
            block = rivals[start : start + _BLOCK]
            how = _likenesses([texts[filler] for filler in block.tolist()])
            first, second = np.nonzero(how.any(axis=-1) & ~np.eye(len(block), dtype=bool))
            found.append((block[first], block[second], how[first, second]))
    return Alike(*map(np.concatenate, zip(*found, strict=True)))


def _likenesses(texts: list[str]) -> np.ndarray:
    words = cdist(texts, texts, scorer=fuzz.token_set_ratio, score_cutoff=60)
    lengths = np.array([len(text) for text in texts])
    longer = (words == 100) & (lengths[:, None] > lengths)
    acronym = np.array([_acronym(text) for text in texts])[:, None] == np.array(texts)
    last_words = np.array([text.rpartition(" ")[2] for text in texts])
    return np.stack(
        [
            words >= 85,
            longer,
            longer.T,
            cdist(texts, texts, scorer=fuzz.ratio) >= 85,
            cdist(texts, texts, scorer=JaroWinkler.similarity) >= 0.85,
            acronym | acronym.T,
            last_words[:, None] == last_words,
            words >= 60,
        ],
        axis=-1,
    )


def _acronym(text: str) -> str:
    initials = "".join(word[0] for word in text.split() if word not in _MINOR_WORDS)
    return initials if len(initials) > 1 else text
