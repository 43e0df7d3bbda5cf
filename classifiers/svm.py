"""A linear support vector machine on TF-IDF."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from classifiers.base import Array, Progress
from classifiers.model import WEIGHTS, Card, Refitted
from classifiers.vectors import Rows, Vocabulary
from classifiers.words import Segmenter


class Svm(Refitted):
    @dataclass(frozen=True)
    class Options:
        cost: float = 0.4
        seed: int = 0

    @cached_property
    def _segment(self) -> Segmenter:
        return Segmenter(self.dictionary)

    def read(self, texts: Sequence[str]) -> Sequence[Any]:
        return [self._segment(text) for text in texts]

    def _learn(self, readings: Sequence[Any], targets: Array, progress: Progress) -> None:
        self.vocabulary = Vocabulary.of(readings)
        self.weights, self.bias = separate(self.vocabulary.vectors(readings), targets, self.options)

    def _score(self, readings: Sequence[Any]) -> Array:
        return self.vocabulary.vectors(readings) @ self.weights + self.bias

    def _save(self, folder: Path) -> Card:
        arrays = {"weights": self.weights, "bias": self.bias, "idf": self.vocabulary.idf}
        save_file(arrays, folder / WEIGHTS)
        return {"vocabulary": self.vocabulary.words}

    def _load(self, folder: Path, card: Card) -> None:
        arrays = load_file(folder / WEIGHTS)
        self.weights, self.bias = arrays["weights"], arrays["bias"]
        self.vocabulary = Vocabulary(card["vocabulary"], arrays["idf"])


def separate(rows: Rows, targets: Array, options: Any) -> tuple[Array, Array]:
    """The weights and biases of the widest margin between each label and the rest."""
    from sklearn.svm import LinearSVC

    machine = LinearSVC(C=options.cost, dual=True, tol=0.01, random_state=options.seed)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # "too many classes"
        machine.fit(rows, targets)
    weights, bias = machine.coef_.T, machine.intercept_
    if len(bias) == 1:  # two labels share one margin
        weights, bias = np.hstack([-weights, weights]), np.hstack([-bias, bias])
    return np.ascontiguousarray(weights, dtype=np.float32), bias.astype(np.float32)
