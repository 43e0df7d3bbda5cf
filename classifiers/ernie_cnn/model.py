"""The ERNIE-CNN as a classifier. It trains in torch, and on a CPU it scores in ONNX Runtime."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from classifiers.base import Array, Progress, Split
from classifiers.batches import Schedule, in_batches, padded
from classifiers.calibration import softmax
from classifiers.encoders.runtime import Exported, Inputs, Tokeniser
from classifiers.model import WEIGHTS, Asked, Card, Classifier, Weighed

if TYPE_CHECKING:
    from classifiers.ernie_cnn.tuning import Live

GPU_BATCH = 64

Runner = Callable[[Inputs], Sequence[Array]]


class Reading(NamedTuple):
    tokens: list[int]
    concepts: list[str]


class ErnieCnn(Classifier):
    @dataclass(frozen=True)
    class Options(Schedule):
        text: bool = True
        concepts: bool = True
        attention: bool = True
        mixed_precision: bool = True
        learning_rate: float = 5e-5  # for an encoder 768 wide; a narrower one takes larger steps
        head_learning_rate: float = 1e-3
        max_length: int = 80
        concept_length: int = 24
        concept_size: int = 128
        gamma: float = 0.5
        dropout: float = 0.5
        layers: int | None = None  # by default all, but `cpu_layers` for a large set on a CPU
        cpu_layers: int = 6
        shallow_from: int = 1000

    tokeniser: Tokeniser
    gpu: "Live | None" = None

    def fit_splits(self, parts: Sequence[Split], progress: Progress) -> Array:
        from classifiers.encoders.export import export
        from classifiers.ernie_cnn.tuning import tune

        train, held_out = parts[0]
        live = tune(self, train, held_out, progress)
        sample = [Reading(self.tokeniser(text, 8), [text]) for text in ("a b c", "a")]
        self.exported = export(live.network, self.inputs(sample))
        if live.on_gpu:
            live.network.to(live.device)
            self.gpu = live
        return self.logits(held_out.texts)

    def read(self, text: str) -> Reading:
        concepts = self.knowledge.concepts(text) if self.options.concepts else []
        return Reading(self.tokeniser(text, self.options.max_length), concepts)

    def inputs(self, readings: Sequence[Reading]) -> Inputs:
        distinct = sorted({concept for reading in readings for concept in reading.concepts})
        spelled = [self.tokeniser(c, self.options.concept_length) for c in distinct or [""]]
        return {
            "tokens": padded([reading.tokens for reading in readings], -1),
            "concepts": padded(spelled, -1),
            "slots": padded([[*map(distinct.index, r.concepts)] for r in readings], -1),
        }

    def logits(self, texts: Sequence[str]) -> Array:
        return self.logits_by(self._runner, texts)

    def logits_by(
        self, runner: Runner, texts: Sequence[str], read: Callable[[str], Reading] | None = None
    ) -> Array:
        def run(batch: list[str]) -> Array:
            return runner(self.inputs([*map(read or self.read, batch)]))[0]

        return in_batches(texts, len(self.labels), run)

    def attend(self, texts: Sequence[str]) -> tuple[Array, list[Weighed]]:
        # A CPU gains little from a batch, and its 8-bit scores would vary with a text's company.
        size = GPU_BATCH if self.gpu else 1
        chances, heaviest = np.zeros((len(texts), len(self.labels))), []
        for first in range(0, len(texts), size):
            readings = [self.read(text) for text in texts[first : first + size]]
            logits, attention = self._runner(self.inputs(readings))[:2]
            chances[first : first + size] = softmax(logits, self.temperature)
            for reading, weights in zip(readings, attention.tolist(), strict=True):
                weighed = zip(reading.concepts, weights, strict=False)
                heaviest.append(sorted(weighed, key=lambda pair: -pair[1]))
        return chances, heaviest

    def explain_all(self, asked: Asked) -> list[Weighed]:
        return [self._explained(text, label) for text, label in asked]

    def _explained(self, text: str, label: str) -> Weighed:
        """The concepts with their attention, then the words with their shares of the evidence."""
        concepts = dict(self.attend([text])[1][0])

        def read(variant: str) -> Reading:
            return Reading(self.tokeniser(variant, self.options.max_length), [*concepts])

        (words,) = self._by_omission(
            [(text, label)], lambda t: self.logits_by(self._runner, t, read)
        )
        total = sum(weight for _, weight in words)
        return [*concepts.items(), *((w, fall / total) for w, fall in words if w not in concepts)]

    @property
    def _runner(self) -> Runner:
        return self.gpu or self.exported

    def _save(self, folder: Path) -> Card:
        self.tokeniser.save(folder)
        self.exported.save(folder)
        if self.gpu:
            self.gpu.save(folder)
        return {}

    def _load(self, folder: Path, card: Card) -> None:
        self.tokeniser, self.exported = Tokeniser.load(folder), Exported.load(folder)
        if WEIGHTS in card["files"]:  # trained on a GPU, so this machine may have one
            from classifiers.ernie_cnn.tuning import Live
            from classifiers.fitting import best_device

            if best_device().type == "cuda":
                self.gpu = Live.load(folder, len(self.labels), self.options)
