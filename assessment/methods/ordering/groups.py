"""Arithmetic on groupings. A grouping gives each item the number of its group."""

from array import array
from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import repeat

import numpy as np
from scipy import sparse

NEVER = np.iinfo(np.int64).max


def numbered(labels: Iterable[Hashable]) -> np.ndarray:
    """Equal labels get one number, in order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.fromiter((numbers.setdefault(label, len(numbers)) for label in labels), np.int32)


def count(groups: np.ndarray) -> int:
    return int(groups.max(initial=-1)) + 1


def crossed(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Items share a group when they share one in both groupings."""
    pairs = first.astype(np.int64) * count(second) + second
    return np.unique(pairs, return_inverse=True)[1].astype(np.int32)


def firsts(groups: np.ndarray) -> np.ndarray:
    """The position of each group's first member, by group number."""
    return np.unique(groups, return_index=True)[1]


def total(groups: np.ndarray, values: np.ndarray | None = None) -> np.ndarray:
    """For each item, the sum of `values` over its group, or the group's size."""
    return np.bincount(groups, values)[groups]


def others(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each item, the sum of `values` over the rest of its group."""
    return total(groups, values) - values


def highest(groups: np.ndarray, values: np.ndarray, size: int | None = None) -> np.ndarray:
    """Each group's greatest value, or 0 if that is more."""
    best = np.zeros(count(groups) if size is None else size)
    np.maximum.at(best, groups, values.astype(float))
    return best


def lowest(groups: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """Each group's least whole number; `NEVER` for an empty group."""
    least = np.full(size, NEVER)
    np.minimum.at(least, groups, values)
    return least


def variety(groups: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """For each item, the number of different `kinds` in its group."""
    return np.bincount(groups[firsts(crossed(groups, kinds))])[groups]


def before(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each item, the sum of `values` over the earlier members of its group."""
    order = np.argsort(groups, kind="stable")
    running = np.cumsum(values[order]) - values[order]
    sums = np.empty(len(groups))
    sums[order] = running - running[np.searchsorted(groups[order], groups[order])]
    return sums


def incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """Ones at the places given, however often each is given."""
    places = rows.astype(np.int32, copy=False), columns.astype(np.int32, copy=False)
    matrix = sparse.csr_array((np.ones(len(rows), np.float32), places), shape=shape)
    matrix.data[:] = 1
    return matrix


def indicators(groups: np.ndarray, values: np.ndarray | float = 1.0) -> sparse.csr_array:
    """A column for each group, which holds `values` for its members."""
    size = len(groups)
    data = np.broadcast_to(values, size).astype(np.float32)
    starts = np.arange(size + 1, dtype=np.int32)
    return sparse.csr_array((data, groups.astype(np.int32), starts), shape=(size, count(groups)))


def contents(bags: Iterable[tuple[int, Collection[str]]], groups: np.ndarray) -> sparse.csr_array:
    """From items and their words: a row for each item, and a column for each word in each group."""
    rows, group_of = array("i"), groups.tolist()

    def words() -> Iterator[tuple[int, str]]:
        for item, bag in bags:
            rows.extend([item] * len(bag))
            yield from zip(repeat(group_of[item]), bag)

    columns = numbered(words())
    return incidence(np.asarray(rows), columns, (len(groups), count(columns)))
