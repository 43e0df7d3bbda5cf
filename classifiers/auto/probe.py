"""For a set too small to fine-tune on: ridge regression on a frozen encoder and TF-IDF together."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from classifiers.base import Array, Progress, Split
from classifiers.encoders.embedding import Embedder
from classifiers.model import Card
from classifiers.svm import Svm
from classifiers.vectors import Vocabulary

DENSE = "dense.safetensors"


class Probe(Svm):
    @dataclass(frozen=True)
    class Options:
        ridge: float = 1.0
        seed: int = 0

    def fit_splits(self, parts: Sequence[Split], progress: Progress) -> Array:
        self.encoder_name, self.embed = Embedder.create(self.encoders, parts[0][0].texts)
        self._names = self.read(self.labels)
        return super().fit_splits(parts, progress)

    def read(self, texts: Sequence[str]) -> Sequence[Any]:
        return [*zip(super().read(texts), self.embed(texts), strict=True)]

    def _learn(self, readings: Sequence[Any], targets: Array, progress: Progress) -> None:
        # A label's name is one more example of it.
        words, embedded = zip(*readings, *self._names, strict=True)
        wanted = np.eye(len(self.labels))[[*targets, *range(len(self.labels))]]
        self.vocabulary = Vocabulary.of(words)
        spread = np.std(embedded, axis=0)
        spread += 0.05 * spread.mean() + 1e-9  # a dead dimension must not become loud noise
        self.dense = {"mean": np.mean(embedded, axis=0), "spread": spread}
        rows, vectors = self.vocabulary.vectors(words), self._standardised(embedded)
        likeness = (rows @ rows.T).toarray() + vectors @ vectors.T
        self.bias = wanted.mean(axis=0)
        ridge = self.options.ridge * np.eye(len(wanted))
        duals = np.linalg.solve(likeness + ridge, wanted - self.bias).astype(np.float32)
        self.weights, self.dense["weights"] = rows.T @ duals, vectors.T @ duals

    def _score(self, readings: Sequence[Any]) -> Array:
        words, embedded = zip(*readings, strict=True)
        return super()._score(words) + self._standardised(embedded) @ self.dense["weights"]

    def _standardised(self, embedded: Sequence[Array]) -> Array:
        vectors = (np.array(embedded) - self.dense["mean"]) / self.dense["spread"]
        return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)

    def _save(self, folder: Path) -> Card:
        save_file(self.dense, folder / DENSE)
        return {**super()._save(folder), "embedder": self.embed.save(folder)}

    def _load(self, folder: Path, card: Card) -> None:
        super()._load(folder, card)
        self.dense, self.embed = load_file(folder / DENSE), Embedder.load(folder, card["embedder"])
