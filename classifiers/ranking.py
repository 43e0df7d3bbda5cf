"""Ranking clauses for a text, from their own words and the examples filed under them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from classifiers.base import Array
from classifiers.calibration import softmax
from classifiers.vectors import Rows, Vocabulary, tally, unit
from classifiers.words import Segmenter

PHRASE = re.compile(r"[^，,。；;：:、\n]+")
# Weights in the log odds of a clause: with no examples, and with very many.
WEIGHTS = {
    "own words": (0.0, 3.0),
    "best phrase": (3.0, 1.0),
    "neighbours": (6.0, 0.0),
    "with examples": (9.0, 15.0),
    "use": (1.0, 0.75),
}
HALFWAY = 0.5  # examples to a clause at which the weights are halfway between the two
PRIOR_USES = 1.0  # to a clause: how many examples the prior is worth
SHORTLIST = 30
NEAR_TWINS = (2, 5)  # the power of likeness by which a clause shares its chance, likewise


class ClauseRanker:
    """Learns from each clause's own text, which comes first, and any examples filed under it."""

    def __init__(self, clauses: Mapping[str, Sequence[str]]) -> None:
        self.ids = list(clauses)
        self._segment = Segmenter({})
        filed = [[self._segment(text) for text in texts or [""]] for texts in clauses.values()]
        texts = [words for group in filed for words in group]
        self._vocabulary = Vocabulary.of(texts)
        vectors, starts = self._vocabulary.vectors(texts), np.cumsum([0, *map(len, filed)])
        self._own = vectors[starts[:-1]]
        self._centres = unit(tally(np.arange(len(texts)), starts, len(texts)) @ vectors)
        self._centres_by_word = self._centres.T.tocsr()

    def scores(self, texts: Sequence[str]) -> Array:
        """Likeness from 0 to 1: a row for each text, a column for each of `ids`."""
        return (self._vectors(texts) @ self._centres_by_word).toarray().clip(0, 1)

    def _vectors(self, texts: Sequence[str]) -> Rows:
        return self._vocabulary.vectors([self._segment(text) for text in texts])


class Choice(NamedTuple):
    id: str
    likeness: float  # in which words that no clause has count against it


class ClauseChooser(ClauseRanker):
    """Also weighs how often each clause is used, to tell which one a note would be filed under.

    `priors` are log odds, for the time before there are examples.
    """

    def __init__(self, clauses: Mapping[str, Sequence[str]], priors: Array) -> None:
        super().__init__(clauses)
        phrases = [PHRASE.findall(texts[0]) or [""] for texts in clauses.values()]
        self._phrases_by_word = self._vectors([p for own in phrases for p in own]).T.tocsr()
        self._phrase_starts = np.cumsum([0, *map(len, phrases[:-1])])
        self._own_by_word = self._own.T.tocsr()
        filed = np.array([len(texts) - 1 for texts in clauses.values()])
        self._uses = filed + PRIOR_USES * len(filed) * softmax(priors[None])[0]
        self._learnt = filed.mean() / (filed.mean() + HALFWAY)

    def shortlist(self, text: str) -> list[Choice]:
        """The likeliest first, and none for a text that shares nothing with any clause."""
        words = self._segment(text)
        vector = self._vocabulary.vectors([words])
        if not vector.nnz:
            return []
        signs = self._signs(vector)
        logits = np.sum([self._now(WEIGHTS[name]) * sign for name, sign in signs.items()], axis=0)
        listed = np.argsort(-logits, kind="stable")[:SHORTLIST]
        chances = softmax(logits[None, listed])[0] @ self._filed_instead(listed)
        likeness = np.maximum(signs["own words"], signs["with examples"])[listed] ** 2
        likeness *= self._known_share(words)
        return [
            Choice(self.ids[listed[place]], float(likeness[place]))
            for place in np.argsort(-chances, kind="stable")
        ]

    def _now(self, ends: tuple[float, float]) -> float:
        return ends[0] + (ends[1] - ends[0]) * self._learnt

    def _signs(self, vector: Rows) -> dict[str, Array]:
        own, centres, phrases = (
            vector.data @ by_word[vector.indices]
            for by_word in (self._own_by_word, self._centres_by_word, self._phrases_by_word)
        )
        # Clauses like those that the words fit lend their words to one another.
        shares = own / (own.sum() + 1e-9)
        neighbours = self._own @ (self._own_by_word @ shares) - shares
        return {
            "own words": np.sqrt(own),
            "best phrase": np.sqrt(np.maximum.reduceat(phrases, self._phrase_starts)),
            "neighbours": np.sqrt(neighbours.clip(0)),
            "with examples": np.sqrt(centres),
            "use": np.log(self._uses),
        }

    def _filed_instead(self, listed: Array) -> Array:
        """People file a note under any of several clauses that read alike, mostly the usual one."""
        centres = self._centres[listed]
        alike = (centres @ centres.T).toarray()
        np.fill_diagonal(alike, 1)
        weights = alike ** self._now(NEAR_TWINS) * np.sqrt(self._uses[listed])
        return weights / weights.sum(axis=1, keepdims=True)

    def _known_share(self, words: Sequence[str]) -> float:
        """How much of the text's vector lies in the vocabulary."""
        vocabulary, distinct = self._vocabulary, set(words)
        known = vocabulary.idf[vocabulary.sequences([list(distinct)])[0]]
        unknown = (len(distinct) - len(known)) * vocabulary.highest_idf**2
        return float(np.sqrt(known @ known / (known @ known + unknown)))
