"""The one protocol: fit, predict, explain, save and load."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np

from classifiers.base import (
    Array,
    Knowledge,
    Labelled,
    ModelError,
    NoKnowledge,
    Progress,
    Split,
    WordWeights,
    part_of,
    splits,
)
from classifiers.calibration import calibrate, log_odds, softmax
from classifiers.words import Tagger, units

FORMAT = 2
CARD = "model.json"
WEIGHTS = "weights.safetensors"
CHUNK = 2048  # texts scored at a time, which bounds memory
MOST_EXPLAINED = 40  # words; each costs a prediction

Card = dict[str, Any]
Weighed = list[tuple[str, float]]
Asked = Sequence[tuple[str, str]]  # texts, each with the label to explain


class Classifier(ABC):
    Options: ClassVar[type]  # a dataclass of settings, with a `seed`
    learns_held_out: ClassVar[bool] = False  # whether it ends by learning its validation rows too

    def __init__(
        self, knowledge: Knowledge | None = None, encoders: Sequence[str] = (), **options: Any
    ) -> None:
        self.knowledge = knowledge or NoKnowledge()
        self.dictionary = dict(self.knowledge.dictionary)
        self.encoders = encoders
        self.options: Any = self.Options(**options)
        self.encoder_name = ""
        self.labels: list[str] = []
        self.temperature = 1.0

    def fit(self, train: Labelled, validation: Labelled, progress: Progress) -> None:
        """Learn, and calibrate on `validation`, or on folds of `train` if that is empty."""
        self.labels = sorted({*train.labels, *validation.labels})
        if len(self.labels) < 2:
            raise ModelError(
                f"Training needs examples of two labels or more; found {len(self.labels)}."
            )
        if not any(map(units, train.texts)):
            raise ModelError("The training texts hold no words.")
        parts = splits(train, validation, self.options.seed)
        logits = self.fit_splits(parts, progress)
        self.temperature = calibrate(logits, self.held_out_targets(parts)[: len(logits)])

    def held_out_targets(self, parts: Sequence[Split]) -> Array:
        return np.concatenate([held_out.targets(self.labels) for _, held_out in parts])

    @abstractmethod
    def fit_splits(self, parts: Sequence[Split], progress: Progress) -> Array:
        """Learn. Returns the logits of held-out rows, from the first split or from them all."""

    @abstractmethod
    def logits(self, texts: Sequence[str]) -> Array: ...

    def predict(self, texts: Sequence[str]) -> Array:
        """Calibrated probabilities: a row for each text, a column for each of `labels`."""
        return softmax(self.logits(texts), self.temperature)

    def abstains(self, texts: Sequence[str]) -> Array:
        """Which texts are too unlike the training texts to judge. Their chances are near equal."""
        return np.zeros(len(texts), dtype=bool)

    def attend(self, texts: Sequence[str]) -> tuple[Array, list[Weighed]]:
        """The probabilities, and the attention on each text's concepts if the model reads any."""
        return self.predict(texts), [[] for _ in texts]

    def word_weights(self, most: int) -> WordWeights:
        """The words that training weighed most for each label, if the model can be edited."""
        return {}

    def edited(self, weights: WordWeights) -> Self:
        """The model with these weights for the learned ones, and with any labels that are new."""
        return self

    def explain(self, text: str, label: str) -> Weighed:
        """The words that moved the text towards the label, heaviest first."""
        return self.explain_all([(text, label)])[0]

    def explain_all(self, asked: Asked) -> list[Weighed]:
        return self._by_omission(asked, self.logits)

    def _by_omission(self, asked: Asked, logits: Callable[[Sequence[str]], Array]) -> list[Weighed]:
        """A word's weight is how far the label's log odds fall without it."""
        omissions = [self._tagger.omissions(text, MOST_EXPLAINED) for text, _ in asked]
        variants = [text for whole, without in omissions for text in (whole, *without.values())]
        scores = logits(variants) / self.temperature if asked else np.zeros(0)
        explained = []
        for (_, label), (_, without) in zip(asked, omissions, strict=True):
            own, scores = scores[: len(without) + 1], scores[len(without) + 1 :]
            odds = log_odds(own, self.labels.index(label))
            falls = zip(without, (odds[0] - odds[1:]).tolist(), strict=True)
            explained.append(sorted((f for f in falls if f[1] > 0), key=lambda fall: -fall[1]))
        return explained

    @cached_property
    def _tagger(self) -> Tagger:
        return Tagger(self.dictionary)

    def save(self, folder: Path) -> None:
        own = self._save(folder)
        card = {
            "format": FORMAT,
            "labels": self.labels,
            "temperature": self.temperature,
            "options": asdict(self.options),
            "encoder": self.encoder_name,
            "dictionary": self.dictionary,
            "files": {file.name: _digest(file) for file in folder.iterdir() if file.is_file()},
            **own,
        }
        card["files"].pop(CARD, None)
        (folder / CARD).write_text(json.dumps(card, ensure_ascii=False), encoding="utf-8")

    def load(self, folder: Path) -> Self:
        try:
            card = json.loads((folder / CARD).read_text(encoding="utf-8"))
            if card["format"] != FORMAT:
                raise ModelError(
                    f"{folder} has format {card['format']}; this release reads {FORMAT}."
                )
            for name, digest in card["files"].items():
                if _digest(folder / name) != digest:
                    raise ValueError(f"{name} has changed since it was saved")
            self.labels, self.temperature = card["labels"], card["temperature"]
            self.options, self.encoder_name = self.Options(**card["options"]), card["encoder"]
            self.dictionary = card["dictionary"]
            self._load(folder, card)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ModelError(f"The model folder {folder} is damaged: {error}") from error
        return self

    @abstractmethod
    def _save(self, folder: Path) -> Card:
        """Write the model's files, and return its own fields for the card."""

    @abstractmethod
    def _load(self, folder: Path, card: Card) -> None: ...


class Refitted(Classifier):
    """A model so quick that it is fitted on each split, and at last on every row."""

    learns_held_out = True

    def fit_splits(self, parts: Sequence[Split], progress: Progress) -> Array:
        everything = parts[0][0] + parts[0][1]
        read = dict(zip(everything.texts, self.read(everything.texts), strict=True))
        logits = []
        fits = [*parts, (everything, Labelled())]
        for number, (train, held_out) in enumerate(fits):
            step = part_of(progress, number / len(fits), (number + 1) / len(fits))
            self._learn([read[text] for text in train.texts], train.targets(self.labels), step)
            logits.append(self._score_any([read[text] for text in held_out.texts]))
            step(1, 1)
        return np.concatenate(logits)

    def logits(self, texts: Sequence[str]) -> Array:
        chunks = (texts[first : first + CHUNK] for first in range(0, len(texts) or 1, CHUNK))
        return np.concatenate([self._score_any(self.read(chunk)) for chunk in chunks])

    def _score_any(self, readings: Sequence[Any]) -> Array:
        return self._score(readings) if readings else np.zeros((0, len(self.labels)))

    @abstractmethod
    def read(self, texts: Sequence[str]) -> Sequence[Any]:
        """What the model takes from each text before it has learned anything."""

    @abstractmethod
    def _learn(self, readings: Sequence[Any], targets: Array, progress: Progress) -> None: ...

    @abstractmethod
    def _score(self, readings: Sequence[Any]) -> Array: ...


def _digest(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
