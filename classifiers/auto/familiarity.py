"""Telling when a text has too little in common with the training texts to be judged."""

from collections.abc import Sequence

import numpy as np

from classifiers.base import Array
from classifiers.vectors import Vocabulary, Words

RAREST = 0.01  # the share of training texts that may count as strange
OF_THE_USUAL = 0.35  # generated examples are all alike; real wording must not seem strange for that


def familiarity(vocabulary: Vocabulary, texts: Sequence[Words], trained_on: bool = False) -> Array:
    """The share of each text's TF-IDF weight that lies on words seen in other training texts."""
    texts = [[w for w in words if len(w) > 1] for words in texts]  # any text shares characters
    columns, starts = vocabulary.sequences(texts)
    rarest, idf = vocabulary.highest_idf, vocabulary.idf[columns]
    seen = idf < rarest if trained_on else np.ones(len(idf))
    rows = np.repeat(np.arange(len(texts)), np.diff(starts))
    known = np.bincount(rows, seen * idf, len(texts))
    unknown = np.array([*map(len, texts)], dtype=int) - np.bincount(rows, seen, len(texts))
    return known / (known + unknown * rarest + 1e-9)


def least_familiarity(vocabulary: Vocabulary, training_texts: Sequence[Words]) -> float:
    own = familiarity(vocabulary, training_texts, trained_on=True)
    return float(min(np.quantile(own, RAREST), OF_THE_USUAL * np.median(own)))
