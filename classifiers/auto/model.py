"""The cascade: fast models answer, and an encoder joins them where they are unsure."""

import logging
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Any, Self

import numpy as np
from safetensors.numpy import load_file, save_file

from classifiers import catalogue
from classifiers.auto.blend import doubt_limit, mix, weigh
from classifiers.auto.familiarity import familiarity, least_familiarity
from classifiers.base import Array, EncoderMissing, Progress, Split, WordWeights, part_of
from classifiers.calibration import calibrate, softmax
from classifiers.model import WEIGHTS, Asked, Card, Classifier, Weighed

logger = logging.getLogger(__name__)

FAST = (catalogue.SVM, catalogue.GCN, catalogue.FUZZY)
TELLING = 0.9  # with this confidence, the few known words of a strange text are enough
FLATTENED = 0.01  # an abstention keeps the order of its guesses, and no confidence in them


class Auto(Classifier):
    @dataclass(frozen=True)
    class Options:
        encoder: bool = True
        cascade: bool = True
        fine_tune_from: int = 500  # examples
        frozen_below: int = 1000
        seed: int = 0

    learns_held_out = True
    _edited_fuzzy: Classifier | None = None

    def fit_splits(self, parts: Sequence[Split], progress: Progress) -> Array:
        self.members: dict[str, Any] = {}
        everything, targets = parts[0][0] + parts[0][1], self.held_out_targets(parts)
        share = (0.2 if self.options.encoder else 1) / len(FAST)
        logits = [
            self._fit_member(name, parts, part_of(progress, share * n, share * (n + 1)))
            for n, name in enumerate(FAST)
        ]
        self.fast_weights = weigh(logits, targets)
        fast = mix(self.fast_weights, logits)
        svm = self.members[catalogue.SVM]
        self.least_familiar = least_familiarity(svm.vocabulary, svm.read(everything.texts))
        self.slow: list[str] = []
        self.slow_weights, self.doubt_limit = np.ones(1), 0.0
        if self.options.encoder:
            try:
                self._add_encoder(parts, fast, part_of(progress, share * len(FAST), 1))
            except EncoderMissing as error:
                if self.encoders:
                    raise
                logger.warning("%s Until then the fast models answer alone.", error)
        # Both blends were weighed for log loss, so no temperature is left to find.
        return fast[:0]

    def _add_encoder(self, parts: Sequence[Split], fast: Array, progress: Progress) -> None:
        size, full, targets = sum(map(len, parts[0])), fast, self.held_out_targets(parts)
        names = [catalogue.PROBE] if size < self.options.frozen_below else []
        names += [catalogue.ERNIE_CNN] if size >= self.options.fine_tune_from else []
        for number, name in enumerate(names):
            step = part_of(progress, number / len(names), (number + 1) / len(names))
            logits = self._fit_member(name, parts, step)
            both = [full[: len(logits)], logits]  # a fine-tune has only the first split's rows
            weights = weigh(both, targets[: len(logits)])
            full = mix(weights, both)
            self.slow_weights = np.append(self.slow_weights * weights[0], weights[1])
            self.slow.append(name)
            self.encoder_name = self.members[name].encoder_name
        self.doubt_limit = doubt_limit(fast[: len(full)], full)

    def _fit_member(self, name: str, parts: Sequence[Split], progress: Progress) -> Array:
        """Returns the member's calibrated logits for held-out rows."""
        member = catalogue.create(name, self.knowledge, self.encoders, seed=self.options.seed)
        member.labels = self.labels
        logits = member.fit_splits(parts, progress)
        member.temperature = calibrate(logits, self.held_out_targets(parts)[: len(logits)])
        self.members[name] = member
        return logits / member.temperature

    def logits(self, texts: Sequence[str]) -> Array:
        logits = self._fast(texts)
        strange = self._strange(texts, logits)
        if rows := np.flatnonzero(self._doubts(logits)).tolist():
            logits[rows] = self._full([texts[row] for row in rows], logits[rows])
        logits[strange] *= FLATTENED
        return self._with_edits(texts, logits)

    def abstains(self, texts: Sequence[str]) -> Array:
        strange = self._strange(texts, self._fast(texts))
        if self._edited_fuzzy and strange.any():  # an admin's keyword is no strange word
            plain = np.zeros((len(texts), len(self.members[catalogue.FUZZY].labels)))
            strange &= softmax(self._with_edits(texts, plain)).max(axis=1) <= 0.5
        return strange

    def unsure(self, texts: Sequence[str]) -> Array:
        """Which texts the encoder would be asked about."""
        return self._doubts(self._fast(texts))

    def explain_all(self, asked: Asked) -> list[Weighed]:
        """By the blend that answered, whatever leaving out a word does to its doubt."""
        unsure = self.unsure([t for t, _ in asked]) if self.slow else np.zeros(len(asked), bool)

        def by(blend: Callable[[Sequence[str]], Array], rows: Array) -> Iterator[Weighed]:
            own = list(compress(asked, rows))
            return iter(self._by_omission(own, lambda t: self._with_edits(t, blend(t))))

        by_full, by_fast = by(self._full, unsure), by(self._fast, ~unsure)
        return [next(by_full if is_unsure else by_fast) for is_unsure in unsure]

    def word_weights(self, most: int) -> WordWeights:
        return self.members[catalogue.FUZZY].word_weights(most)

    def edited(self, weights: WordWeights) -> Self:
        model, fuzzy = copy(self), self.members[catalogue.FUZZY].edited(weights)
        model._edited_fuzzy, model.labels = fuzzy if weights else None, fuzzy.labels
        return model

    def _calibrated(self, name: str, texts: Sequence[str]) -> Array:
        return self.members[name].logits(texts) / self.members[name].temperature

    def _fast(self, texts: Sequence[str]) -> Array:
        return mix(self.fast_weights, [self._calibrated(name, texts) for name in FAST])

    def _full(self, texts: Sequence[str], fast: Array | None = None) -> Array:
        fast = self._fast(texts) if fast is None else fast
        return mix(
            self.slow_weights, [fast, *(self._calibrated(name, texts) for name in self.slow)]
        )

    def _doubts(self, fast: Array) -> Array:
        limit = 1.0 if self.slow and not self.options.cascade else self.doubt_limit
        return softmax(fast).max(axis=1) <= limit

    def _strange(self, texts: Sequence[str], fast: Array) -> Array:
        svm, strange = self.members[catalogue.SVM], softmax(fast).max(axis=1) < TELLING
        readings = svm.read([texts[row] for row in np.flatnonzero(strange).tolist()])
        strange[strange] = familiarity(svm.vocabulary, readings) <= self.least_familiar
        return strange

    def _with_edits(self, texts: Sequence[str], logits: Array) -> Array:
        """An admin's weights count in full, however little the blend trusts the fuzzy model."""
        if not self._edited_fuzzy:
            return logits
        learned = self.members[catalogue.FUZZY].logits(texts)
        known, added = np.split(self._edited_fuzzy.logits(texts), [learned.shape[1]], axis=1)
        logits = logits + known - learned
        return np.hstack([logits, added + np.logaddexp.reduce(logits, axis=1, keepdims=True)])

    def _save(self, folder: Path) -> Card:
        for name, member in self.members.items():
            (folder / name).mkdir()
            member.save(folder / name)
        save_file({"fast": self.fast_weights, "slow": self.slow_weights}, folder / WEIGHTS)
        return {"slow": self.slow, "doubt": self.doubt_limit, "familiar": self.least_familiar}

    def _load(self, folder: Path, card: Card) -> None:
        weights = load_file(folder / WEIGHTS)
        self.fast_weights, self.slow_weights = weights["fast"], weights["slow"]
        self.slow, self.doubt_limit = card["slow"], card["doubt"]
        self.least_familiar = card["familiar"]
        self.members = {
            name: catalogue.create(name, self.knowledge).load(folder / name)
            for name in [*FAST, *self.slow]
        }
