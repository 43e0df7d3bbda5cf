"""The TextCNN as a classifier. It trains in torch and scores in NumPy."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from safetensors.numpy import load_file, save_file

from classifiers.base import Array, Progress, Split
from classifiers.batches import Schedule, in_batches, padded
from classifiers.model import WEIGHTS, Card, Classifier
from classifiers.vectors import Words
from classifiers.words import stem, units

DENSE_LAYERS = 3


class TextCnn(Classifier):
    @dataclass(frozen=True)
    class Options(Schedule):
        batch_size: int = 32
        epochs: int = 10
        least_steps: int = 400
        patience: int = 3
        most_words: int = 20_000
        max_length: int = 256
        size: int = 64
        filters: int = 96
        heights: Sequence[int] = (1, 2, 3)
        dropout: float = 0.3
        learning_rate: float = 4e-3

    def fit_splits(self, parts: Sequence[Split], progress: Progress) -> Array:
        from classifiers.textcnn import network

        train, held_out = parts[0]
        counts = Counter(word for text in train.texts for word in self.read(text))
        common = counts.most_common(self.options.most_words)
        self.vocabulary = {word: position for position, (word, _) in enumerate(common)}
        self.weights = network.arrays_of(network.train(self, train, held_out, progress))
        return self.logits(held_out.texts)

    def read(self, text: str) -> Words:
        return [stem(word) for word in units(text)[: self.options.max_length]]

    def tokens(self, readings: Sequence[Words]) -> Array:
        """A whole window of padding follows each text, so that more padding changes nothing."""
        blank = len(self.vocabulary)
        margin = [blank] * max(self.options.heights)
        rows = [[self.vocabulary.get(word, blank) for word in words] + margin for words in readings]
        return padded(rows, blank)

    def logits(self, texts: Sequence[str]) -> Array:
        return in_batches(texts, len(self.labels), self._run)

    def _run(self, texts: list[str]) -> Array:
        weights, pooled = self.weights, []
        vectors = weights["embedding.weight"][self.tokens([*map(self.read, texts)])]
        for number, height in enumerate(self.options.heights):
            windows = sliding_window_view(vectors, height, axis=1)
            kernel, bias = (weights[f"convolutions.{number}.{part}"] for part in ("weight", "bias"))
            pooled.append(np.tensordot(windows, kernel, axes=([2, 3], [1, 2])).max(axis=1) + bias)
        values = np.hstack(pooled)
        for number in range(DENSE_LAYERS):
            matrix, bias = (weights[f"dense.{number}.{part}"] for part in ("weight", "bias"))
            values = np.maximum(values, 0) @ matrix.T + bias
        return values

    def _save(self, folder: Path) -> Card:
        save_file(self.weights, folder / WEIGHTS)
        return {"vocabulary": self.vocabulary}

    def _load(self, folder: Path, card: Card) -> None:
        self.weights, self.vocabulary = load_file(folder / WEIGHTS), card["vocabulary"]
