"""Skip-gram vectors for characters (and spelled words), learned from plain text."""

from collections.abc import Sequence

import numpy as np
from gensim.models import Word2Vec

from classifiers.base import Array

UNITS_READ = 2_000_000  # a small corpus is read more often
MOST_EPOCHS = 30


def skip_gram(texts: Sequence[Sequence[str]], width: int, seed: int) -> tuple[list[str], Array]:
    """The units of the texts and a vector for each, scaled to a variance of one."""
    epochs = int(np.clip(UNITS_READ / sum(map(len, texts)), 1, MOST_EPOCHS))
    # A second worker would make the result differ from run to run.
    vectors = Word2Vec(
        texts, sg=1, vector_size=width, window=3, min_count=1, epochs=epochs, seed=seed, workers=1
    ).wv
    return vectors.index_to_key, (vectors.vectors - vectors.vectors.mean()) / vectors.vectors.std()
