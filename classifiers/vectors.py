"""Texts as sparse rows of word counts and TF-IDF weights."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from itertools import chain, repeat
from typing import TypeAlias

import numpy as np
from scipy import sparse

from classifiers.base import Array

Words = Sequence[str]
Rows: TypeAlias = sparse.csr_array


class Vocabulary:
    def __init__(self, words: list[str], idf: Array) -> None:
        self.words, self.idf = words, idf

    @classmethod
    def of(cls, texts: Sequence[Words], least: int = 1) -> "Vocabulary":
        """The words that stand in at least `least` of the texts."""
        spread = Counter(chain.from_iterable(map(set, texts)))
        words = sorted(word for word, count in spread.items() if count >= least)
        words = words or sorted(spread) or [""]  # the models need a column
        counts = np.array([spread[word] for word in words], dtype=np.float32)
        return cls(words, 1 + np.log((1 + len(texts)) / (1 + counts)))

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def positions(self) -> dict[str, int]:
        return {word: position for position, word in enumerate(self.words)}

    @cached_property
    def highest_idf(self) -> float:
        return float(self.idf.max())

    def sequences(self, texts: Sequence[Words]) -> tuple[Array, Array]:
        """The known words of all the texts in order, and where each text starts."""
        found = map(self.positions.get, chain.from_iterable(texts), repeat(-1))
        columns = np.fromiter(found, dtype=np.int32)
        known = np.flatnonzero(columns >= 0)
        starts = np.searchsorted(known, np.cumsum([0, *map(len, texts)]))
        return columns[known], starts.astype(np.int32)

    def counts(self, texts: Sequence[Words]) -> Rows:
        columns, starts = self.sequences(texts)
        return tally(columns, starts, len(self))

    def weigh(self, counts: Rows) -> Rows:
        """TF-IDF rows of unit length."""
        weights = (1 + np.log(counts.data)) * self.idf[counts.indices]
        return unit(with_data(counts, weights))

    def vectors(self, texts: Sequence[Words]) -> Rows:
        return self.weigh(self.counts(texts))


def tally(columns: Array, starts: Array, width: int) -> Rows:
    ones = np.ones(len(columns), dtype=np.float32)
    counts = Rows((ones, columns, starts), shape=(len(starts) - 1, width))
    counts.sum_duplicates()
    return counts


def with_data(rows: Rows, data: Array) -> Rows:
    new = copy(rows)  # the constructor's checks cost more than scoring a text does
    new.data, new.indices, new.indptr = (
        data.astype(np.float32),
        rows.indices.copy(),
        rows.indptr.copy(),
    )
    return new


def row_of_entry(rows: Rows) -> Array:
    return np.repeat(np.arange(rows.shape[0]), rows.indptr[1:] - rows.indptr[:-1])


def row_sums(rows: Rows, power: int = 1) -> Array:
    return np.bincount(row_of_entry(rows), rows.data**power, minlength=rows.shape[0])


def scale(rows: Rows, by_row: Array, by_column: Array | None = None) -> Rows:
    data = rows.data * by_row[row_of_entry(rows)]
    return with_data(rows, data if by_column is None else data * by_column[rows.indices])


def unit(rows: Rows, power: int = 2) -> Rows:
    """Rows of length one, or with a power of 1, rows that sum to one."""
    return scale(rows, (row_sums(rows, power) + 1e-12) ** (-1 / power))


def strongest(rows: Rows, keep: int) -> Rows:
    """Drops all but each row's largest entries, in place."""
    for row in np.flatnonzero(np.diff(rows.indptr) > keep):
        data = rows.data[rows.indptr[row] : rows.indptr[row + 1]]
        data[np.argpartition(-data, keep)[keep:]] = 0
    rows.eliminate_zeros()
    return rows
