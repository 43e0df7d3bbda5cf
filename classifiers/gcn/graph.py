"""The graph of words and texts: TF-IDF, PMI and TextRank edges, all linear in the corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from classifiers.base import Array
from classifiers.vectors import (
    Rows,
    Vocabulary,
    Words,
    row_of_entry,
    row_sums,
    strongest,
    tally,
    unit,
    with_data,
)

CHUNK = 2048  # texts compared at a time, which bounds memory
TEXTS_OF_A_WORD = 32  # a word leads only to the texts that it weighs most in, which bounds time


@dataclass(frozen=True)
class Edges:
    """Weighted edges into some texts, a row for each."""

    from_words: Rows
    from_texts: Rows

    @property
    def degree(self) -> Array:
        return 1 + row_sums(self.from_words) + row_sums(self.from_texts)


@dataclass(frozen=True)
class Corpus:
    """The training texts as word counts. New texts attach to it and leave it unchanged."""

    vocabulary: Vocabulary
    counts: Rows
    neighbours: int  # TextRank edges into each text

    def edges(self, texts: Sequence[Words] | None = None) -> Edges:
        """Edges into new texts, or without them into the corpus's own."""
        counts = self.counts if texts is None else self.vocabulary.counts(texts)
        weights = self.vocabulary.weigh(counts)
        if not self.neighbours:
            return Edges(weights, Rows((counts.shape[0], self.counts.shape[0]), dtype=np.float32))
        nearest = self._nearest(weights, 0 if texts is None else None)
        return Edges(weights, unit(self._text_rank(counts, nearest), power=1))

    @cached_property
    def _texts_of_word(self) -> Rows:
        return strongest(self.vocabulary.weigh(self.counts).T.tocsr(), TEXTS_OF_A_WORD)

    @cached_property
    def _log_lengths(self) -> Array:
        return _log_lengths(self.counts)

    def _nearest(self, weights: Rows, first: int | None) -> Rows:
        """`first` is where these texts start in the corpus, if they are its own."""
        if weights.shape[0] > CHUNK:
            chunks = [
                self._nearest(weights[n : n + CHUNK], None if first is None else first + n).copy()
                for n in range(0, weights.shape[0], CHUNK)
            ]
            return sparse.vstack(chunks, format="csr")
        likeness = weights @ self._texts_of_word
        if first is not None:
            likeness.data[row_of_entry(likeness) + first == likeness.indices] = 0
        return strongest(likeness, self.neighbours)

    def _text_rank(self, counts: Rows, nearest: Rows) -> Rows:
        """Shared words over summed log lengths."""
        rows, others = row_of_entry(nearest), nearest.indices
        shared = np.diff(counts[rows].multiply(self.counts[others]).indptr)
        return with_data(nearest, shared / (_log_lengths(counts)[rows] + self._log_lengths[others]))


def windows(vocabulary: Vocabulary, texts: Sequence[Words], size: int) -> Rows:
    """The words in each place of a window that slides along each text."""
    columns, starts = vocabulary.sequences(texts)
    lengths = np.diff(starts)
    places = np.maximum(lengths - size + 1, 1)
    firsts, widths = _ranges(starts[:-1], places), np.repeat(np.minimum(lengths, size), places)
    bounds = np.concatenate([[0], np.cumsum(widths)]).astype(np.int32)
    return tally(columns[_ranges(firsts, widths)], bounds, len(vocabulary)).sign()


def pmi(vocabulary: Vocabulary, texts: Sequence[Words], window: int) -> Rows:
    """Positive pointwise mutual information of the words that share a window."""
    present = windows(vocabulary, texts, window)
    together = present.T.tocsr() @ present
    rows, columns, alone = row_of_entry(together), together.indices, together.diagonal()
    values = np.log(together.data * present.shape[0] / (alone[rows] * alone[columns]))
    together.data = np.where(rows == columns, 0, np.maximum(values, 0))
    together.eliminate_zeros()
    return together


def adjacency(between_words: Rows, edges: Edges) -> Rows:
    """The whole graph with self-loops, words first. Row i holds the edges into node i."""
    blocks = [[between_words, edges.from_words.T], [edges.from_words, edges.from_texts]]
    joined = sparse.block_array(blocks, format="csr")
    return (joined + sparse.eye_array(joined.shape[0], dtype=np.float32)).tocsr()


def _ranges(starts: Array, lengths: Array) -> Array:
    """Ranges of numbers, end to end."""
    offsets = (starts - np.cumsum(lengths) + lengths).astype(np.int32)
    return np.repeat(offsets, lengths) + np.arange(lengths.sum(), dtype=np.int32)


def _log_lengths(counts: Rows) -> Array:
    return np.log(np.maximum(row_sums(counts), 2))
