"""The graph of words and texts: TF-IDF, PMI and TextRank edges."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from classifiers.base import Array, ModelError

Words = Sequence[str]
CHUNK = 512  # texts compared at a time, which bounds memory
SMALL_CORPUS = 1000  # below this many texts, words seen only once are kept too


@dataclass(frozen=True)
class Edges:
    """Weighted edges into some texts, a row for each."""

    from_words: sparse.csr_array
    from_texts: sparse.csr_array

    @property
    def degree(self) -> Array:
        return 1 + self.from_words.sum(axis=1) + self.from_texts.sum(axis=1)


@dataclass(frozen=True)
class Corpus:
    """The training texts as word counts. New texts attach to it and leave it unchanged."""

    vocabulary: list[str]
    counts: sparse.csr_array
    neighbours: int

    @classmethod
    def of(cls, texts: Sequence[Words], neighbours: int) -> "Corpus":
        spread = Counter(word for words in texts for word in set(words))
        least = 1 if len(texts) < SMALL_CORPUS else 2
        vocabulary = sorted(word for word, count in spread.items() if count >= least)
        if not vocabulary:
            raise ModelError("The training texts hold no words.")
        return cls(vocabulary, _count(texts, _positions(vocabulary)), neighbours)

    @cached_property
    def positions(self) -> dict[str, int]:
        return _positions(self.vocabulary)

    @cached_property
    def _texts_of_word(self) -> sparse.csr_array:
        return self.counts.sign().T.tocsr()

    @cached_property
    def _idf(self) -> Array:
        return 1 + np.log(self.counts.shape[0] / self._texts_of_word.sum(axis=1))

    @cached_property
    def _log_lengths(self) -> Array:
        return _log_lengths(self.counts)

    def attach(self, texts: Sequence[Words]) -> Edges:
        counts = _count(texts, self.positions)
        return Edges(self._tf_idf(counts), self._text_rank(counts, own=False))

    def own_edges(self) -> Edges:
        return Edges(self._tf_idf(self.counts), self._text_rank(self.counts, own=True))

    def pmi(self, texts: Sequence[Words], window: int) -> sparse.csr_array:
        """Positive pointwise mutual information of words that share a sliding window."""
        windows = [
            words[start : start + window]
            for words in texts
            for start in range(max(1, len(words) - window + 1))
        ]
        present = _count(windows, self.positions).sign()
        together = (present.T @ present).tocoo()
        alone = together.diagonal()
        pmi = np.log(together.data * len(windows) / (alone[together.row] * alone[together.col]))
        together.data = np.where(together.row == together.col, 0, np.maximum(pmi, 0))
        return _unit_rows(_strongest(together.tocsr(), self.neighbours))

    def _tf_idf(self, counts: sparse.csr_array) -> sparse.csr_array:
        weights = counts.copy()
        weights.data = (1 + np.log(weights.data)) * self._idf[weights.indices]
        return scale(weights, 1 / np.sqrt((weights**2).sum(axis=1) + 1e-9))

    def _text_rank(self, counts: sparse.csr_array, own: bool) -> sparse.csr_array:
        """Shared words over summed log lengths, from each text's nearest training texts."""
        chunks = []
        for first in range(0, counts.shape[0], CHUNK):
            chunk = counts[first : first + CHUNK]
            shared = chunk.sign() @ self._texts_of_word
            rows = _row_of_entry(shared)
            shared.data /= _log_lengths(chunk)[rows] + self._log_lengths[shared.indices]
            if own:
                shared.data[rows + first == shared.indices] = 0
            chunks.append(_strongest(shared, self.neighbours))
        return _unit_rows(sparse.vstack(chunks, format="csr"))


def scale(matrix: sparse.csr_array, rows: Array, columns: Array | None = None) -> sparse.csr_array:
    scaled = matrix.copy()
    scaled.data *= rows[_row_of_entry(matrix)]
    if columns is not None:
        scaled.data *= columns[matrix.indices]
    return scaled


def adjacency(between_words: sparse.csr_array, edges: Edges) -> sparse.csr_array:
    """The whole graph with self-loops, words first. Row i holds the edges into node i."""
    blocks = [[between_words, edges.from_words.T], [edges.from_words, edges.from_texts]]
    joined = sparse.block_array(blocks, format="csr")
    return (joined + sparse.eye_array(joined.shape[0], dtype=np.float32)).tocsr()


def _positions(vocabulary: Sequence[str]) -> dict[str, int]:
    return {word: position for position, word in enumerate(vocabulary)}


def _count(texts: Sequence[Words], positions: dict[str, int]) -> sparse.csr_array:
    known = [[positions[word] for word in words if word in positions] for words in texts]
    columns = np.array([column for row in known for column in row], dtype=np.int32)
    starts = np.cumsum([0, *map(len, known)], dtype=np.int32)
    ones = np.ones(len(columns), dtype=np.float32)
    counts = sparse.csr_array((ones, columns, starts), shape=(len(texts), len(positions)))
    counts.sum_duplicates()
    return counts


def _log_lengths(counts: sparse.csr_array) -> Array:
    return np.log(np.maximum(counts.sum(axis=1), 2))


def _row_of_entry(matrix: sparse.csr_array) -> Array:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def _unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return scale(matrix, 1 / (matrix.sum(axis=1) + 1e-9))


def _strongest(matrix: sparse.csr_array, keep: int) -> sparse.csr_array:
    for row in np.split(matrix.data, matrix.indptr[1:-1]):
        if len(row) > keep:
            row[np.argpartition(-row, keep)[keep:]] = 0
    matrix.eliminate_zeros()
    return matrix
