"""Ranking clauses by their likeness to a text."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from classifiers.base import Array
from classifiers.words import Segmenter


class ClauseRanker:
    """Learns from each clause's own text, which comes first, and any examples filed under it."""

    def __init__(self, clauses: Mapping[str, Sequence[str]]) -> None:
        self.ids = list(clauses)
        self._segment = Segmenter({})
        texts = [self._segment(text) for filed in clauses.values() for text in filed]
        spread = Counter(word for words in texts for word in set(words))
        self._positions = {word: position for position, word in enumerate(spread)}
        self._idf = 1 + np.log((1 + len(texts)) / (1 + np.array([*spread.values()])))
        owners = np.repeat(np.arange(len(clauses)), [len(filed) for filed in clauses.values()])
        filing = sparse.csr_array(
            (np.ones(len(texts)), (owners, np.arange(len(texts)))), shape=(len(clauses), len(texts))
        )
        self._centres = _unit(filing @ self._vectors(texts)).T.tocsr()

    def scores(self, texts: Sequence[str]) -> Array:
        """Likeness from 0 to 1: a row for each text, a column for each of `ids`."""
        vectors = self._vectors([self._segment(text) for text in texts])
        return (vectors @ self._centres).toarray().clip(0, 1)

    def _vectors(self, texts: Sequence[Sequence[str]]) -> sparse.csr_array:
        known = [[self._positions[w] for w in words if w in self._positions] for words in texts]
        columns = np.array([column for row in known for column in row], dtype=np.int32)
        starts = np.cumsum([0, *map(len, known)])
        counts = sparse.csr_array(
            (np.ones(len(columns)), columns, starts), shape=(len(texts), len(self._positions))
        )
        counts.sum_duplicates()
        counts.data = (1 + np.log(counts.data)) * self._idf[counts.indices]
        return _unit(counts)


def _unit(rows: sparse.csr_array) -> sparse.csr_array:
    return rows.multiply(1 / np.sqrt((rows**2).sum(axis=1) + 1e-12)[:, None]).tocsr()
