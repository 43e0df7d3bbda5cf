"""The neuro-fuzzy cascade as a classifier: roles, word weights, a network for each label."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import expit, logit

from classifiers.base import Array, ModelError, Progress, WordWeights
from classifiers.fuzzy import network
from classifiers.model import WEIGHTS, Card, Refitted
from classifiers.text import Dictionary, is_chinese, normalise
from classifiers.vectors import Vocabulary
from classifiers.words import Omission, Role, role_of, stem

SUREST = 0.9999


class Reading(NamedTuple):
    text: str
    roles: dict[str, Role]


class Edit(NamedTuple):
    role: Role
    evidence: float


class Fuzzy(Refitted):
    @dataclass(frozen=True)
    class Options:
        cost: float = 0.7
        seed: int = 0

    _edits: Mapping[int, tuple[dict[str, Edit], Dictionary[str]]] = {}

    def word_weights(self, most: int) -> WordWeights:
        words = self.vocabulary.words
        return {
            label: {words[i]: float(expit(column[i])) for i in np.argsort(-column)[:most]}
            for label, column in zip(self.labels, self.evidence.T, strict=True)
        }

    def edited(self, weights: WordWeights) -> Self:
        model, new = copy(self), [label for label in weights if label not in self.labels]
        model.labels = [*self.labels, *new]
        model.evidence = np.pad(self.evidence, [(0, 0), (0, len(new))])
        model.conclusions = np.vstack([self.conclusions, *[network.UNTRAINED] * len(new)])
        model._edits = {
            model.labels.index(label): _edits_of(words) for label, words in weights.items()
        }
        return model

    def read(self, texts: Sequence[str]) -> Sequence[Reading]:
        return [self._reading(text) for text in texts]

    def _reading(self, text: str) -> Reading:
        if isinstance(text, Omission):
            words = [(at, own) for at, own in text.whole_read_by(self._words) if text[at] != " "]
        else:
            words = self._words(text := normalise(text).text)
        roles: dict[str, Role] = {}
        for _, own in words:
            roles |= own
        return Reading(text, roles)

    def _words(self, text: str) -> list[tuple[int, dict[str, Role]]]:
        words = []
        for start, word, role in self._tagger(text):
            # A word's characters count too, since most Chinese words are never seen in training.
            parts = [*(word if is_chinese(word) else ()), *self.dictionary.get(word, ())]
            words.append((start, dict.fromkeys([*parts, stem(word)], role)))
        return words

    def _learn(self, readings: Sequence[Any], targets: Array, progress: Progress) -> None:
        from sklearn.linear_model import LogisticRegression

        words = [[*reading.roles] for reading in readings]
        self.vocabulary = Vocabulary.of(words)
        present, belongs = self.vocabulary.counts(words), np.eye(len(self.labels))[targets].T
        regression = LogisticRegression(
            C=self.options.cost, solver="liblinear", tol=0.01, intercept_scaling=10
        )
        columns = [regression.fit(present, column).coef_[0] for column in belongs]
        self.evidence = np.column_stack(columns).astype(np.float32)
        estimates = self._estimates(readings).swapaxes(0, 1)
        self.conclusions = np.array([*map(network.train, estimates, belongs)])

    def _score(self, readings: Sequence[Any]) -> Array:
        return network.conclude(self._estimates(readings), self.conclusions)

    def _estimates(self, readings: Sequence[Reading]) -> Array:
        """By text, label and role: the role's word weights joined, so that 0.5 changes nothing."""
        groups: list[list[str]] = [[] for _ in range(len(readings) * len(Role))]
        for first, reading in zip(count(0, len(Role)), readings):
            for word, role in reading.roles.items():
                groups[first + role].append(word)
        evidence = self.vocabulary.counts(groups) @ self.evidence
        evidence = evidence.reshape(len(readings), len(Role), -1).swapaxes(1, 2)
        for column, (edits, finder) in self._edits.items():
            for row, (text, roles) in zip(evidence[:, column], readings, strict=True):
                for word in {word for *_, word in finder.find(text)} | (edits.keys() & roles):
                    row[roles.get(word, edits[word].role)] += edits[word].evidence
                    if word in roles and word in self.vocabulary.positions:
                        row[roles[word]] -= self.evidence[self.vocabulary.positions[word], column]
        return expit(evidence / 2)

    def _save(self, folder: Path) -> Card:
        arrays = {"evidence": self.evidence, "rules": self.conclusions, "idf": self.vocabulary.idf}
        save_file(arrays, folder / WEIGHTS)
        return {"vocabulary": self.vocabulary.words}

    def _load(self, folder: Path, card: Card) -> None:
        arrays = load_file(folder / WEIGHTS)
        self.evidence, self.conclusions = arrays["evidence"], arrays["rules"]
        self.vocabulary = Vocabulary(card["vocabulary"], arrays["idf"])


def _edits_of(weights: Mapping[str, float]) -> tuple[dict[str, Edit], Dictionary[str]]:
    """A label's edits by stem, and a finder for those that the tagger would cut otherwise."""
    edits, stems = {}, {}
    for written, weight in weights.items():
        word = normalise(written).text.strip()
        if not 0 <= weight <= 1:
            raise ModelError(f"A word needs a weight from 0 to 1; “{written}” has {weight}.")
        if word:
            stems[word] = stem(word)
            edits[stem(word)] = Edit(role_of(word), logit(np.clip(weight, 1 - SUREST, SUREST)))
    return edits, Dictionary(stems)
