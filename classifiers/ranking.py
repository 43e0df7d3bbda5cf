"""Ranking clauses for a text, from their own words and the examples filed under them."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from classifiers.base import Array
from classifiers.calibration import softmax
from classifiers.vectors import Vocabulary, tally, unit
from classifiers.words import Segmenter

# Weights in the log odds of a clause.
LIKENESS, OWN_WORDS, USE = 12.0, 3.0, 0.7
NEAR_TWINS = 5  # the power of likeness under which only much the same wording counts


class ClauseRanker:
    """Learns from each clause's own text, which comes first, and any examples filed under it."""

    def __init__(self, clauses: Mapping[str, Sequence[str]]) -> None:
        self.ids = list(clauses)
        self._segment = Segmenter({})
        filed = [[self._segment(text) for text in texts or [""]] for texts in clauses.values()]
        texts = [words for group in filed for words in group]
        self._vocabulary = Vocabulary.of(texts)
        vectors, starts = self._vocabulary.vectors(texts), np.cumsum([0, *map(len, filed)])
        own = vectors[starts[:-1]]
        self._own = own.T.tocsr()
        self._centres = unit(tally(np.arange(len(texts)), starts, len(texts)) @ vectors).T.tocsr()
        # Before any example, a clause on a common subject is likelier than one on a rare one.
        common = own @ own.sum(axis=0) + 1e-6
        self._uses = np.diff(starts) - 1 + common * len(common) / (common.sum() + 1e-6)

    def scores(self, texts: Sequence[str]) -> Array:
        """Likeness from 0 to 1: a row for each text, a column for each of `ids`."""
        return self._likeness(texts)[0]

    def chances(self, texts: Sequence[str]) -> Array:
        """How likely each clause is to be the one meant, which also weighs how often it is used."""
        if not self.ids:
            return np.zeros((len(texts), 0))
        likeness, own = np.sqrt(self._likeness(texts))
        logits = LIKENESS * likeness + OWN_WORDS * own + USE * np.log(self._uses)
        return softmax(logits) @ self._filed_instead

    @cached_property
    def _filed_instead(self) -> Array:
        """People file a note under any of several clauses that read alike, mostly the usual one."""
        alike = (self._centres.T @ self._centres).toarray()
        np.fill_diagonal(alike, 1)
        weights = alike**NEAR_TWINS * np.sqrt(self._uses)
        return weights / weights.sum(axis=1, keepdims=True)

    def _likeness(self, texts: Sequence[str]) -> list[Array]:
        vectors = self._vocabulary.vectors([self._segment(text) for text in texts])
        return [(vectors @ side).toarray().clip(0, 1) for side in (self._centres, self._own)]
