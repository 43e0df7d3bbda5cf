"""The ERNIE-CNN as a classifier. Importing this loads torch and transformers."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from safetensors.torch import load_model, save_model
from torch.nn import functional
from transformers import AutoConfig, AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from classifiers.base import (
    WEIGHTS,
    Array,
    ConceptSource,
    Labelled,
    Progress,
    label_names,
    read_card,
    write_card,
)
from classifiers.calibration import softmax
from classifiers.ernie_cnn.encoder import default_encoders, first_available
from classifiers.ernie_cnn.network import Batch, Network
from classifiers.fitting import BestEpoch, best_device


@dataclass(frozen=True)
class Options:
    batch_size: int = 16
    learning_rate: float = 5e-5
    head_learning_rate: float = 1e-3
    max_length: int = 80
    concept_length: int = 24
    concept_size: int = 128
    gamma: float = 0.5
    dropout: float = 0.5
    epochs: int = 3
    least_steps: int = 100  # a small set gets more epochs
    patience: int = 5
    cpu_layers: int = 6
    seed: int = 0


class ErnieCnn:
    def __init__(
        self, source: ConceptSource, encoders: Sequence[str] = (), options: Options | None = None
    ) -> None:
        self.source = source
        self.encoders = encoders
        self.options = options or Options()
        self.device = best_device()
        self.encoder_name = ""
        self.labels: list[str] = []
        self.temperature = 1.0

    def fit(self, train: Labelled, validation: Labelled, progress: Progress) -> None:
        options = self.options
        self.labels = label_names(train)
        validation = validation.within(self.labels)
        torch.manual_seed(options.seed)
        self.encoder_name, self.tokenizer, encoder = first_available(
            self.encoders or default_encoders(train.texts),
            options.cpu_layers if self.device.type == "cpu" else None,
        )
        encoder.get_input_embeddings().requires_grad_(False)
        self.network = self._build(encoder)

        steps = math.ceil(len(train) / options.batch_size)
        epochs = max(options.epochs, math.ceil(options.least_steps / steps))
        optimiser = self._optimiser()
        schedule = get_linear_schedule_with_warmup(optimiser, steps * epochs // 10, steps * epochs)
        concepts = [self.source.concepts(text) for text in train.texts]
        targets = torch.as_tensor(train.targets(self.labels), device=self.device)
        best, shuffler = BestEpoch(self.network, options.patience), random.Random(options.seed)
        for epoch in range(epochs):
            self.network.train()
            for step, rows in enumerate(self._shuffled(train.texts, shuffler), 1):
                logits, _ = self._run([train.texts[r] for r in rows], [concepts[r] for r in rows])
                optimiser.zero_grad()
                functional.cross_entropy(logits, targets[rows]).backward()
                torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
                optimiser.step()
                schedule.step()
                progress(epoch * steps + step, epochs * steps)
            if best.should_stop(self._logits(validation.texts), validation.targets(self.labels)):
                break
        best.restore()
        self.temperature = best.temperature

    def predict(self, texts: Sequence[str]) -> Array:
        return softmax(self._logits(texts), self.temperature)

    @torch.inference_mode()
    def explain(self, text: str, label: str) -> list[tuple[str, float]]:
        """The attention on each linked concept, which is the same for every label."""
        concepts = self.source.concepts(text)
        self.network.eval()
        _, attention = self._run([text], [concepts])
        return sorted(zip(concepts, attention[0].tolist(), strict=False), key=lambda c: -c[1])

    def save(self, folder: Path) -> None:
        save_model(self.network, str(folder / WEIGHTS))
        self.network.encoder.config.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        write_card(
            folder,
            labels=self.labels,
            temperature=self.temperature,
            options=asdict(self.options),
            encoder=self.encoder_name,
        )

    def load(self, folder: Path) -> Self:
        with read_card(folder) as card:
            self.labels, self.temperature = card["labels"], card["temperature"]
            self.options, self.encoder_name = Options(**card["options"]), card["encoder"]
            self.tokenizer = AutoTokenizer.from_pretrained(folder)
            self.network = self._build(AutoModel.from_config(AutoConfig.from_pretrained(folder)))
            load_model(self.network, folder / WEIGHTS, device=str(self.device))
        return self

    def _build(self, encoder: Any) -> Network:
        size, gamma, dropout = self.options.concept_size, self.options.gamma, self.options.dropout
        return Network(encoder, len(self.labels), size, gamma, dropout).to(self.device)

    def _optimiser(self) -> torch.optim.Optimizer:
        named = self.network.named_parameters()
        new = [weights for name, weights in named if not name.startswith("encoder.")]
        groups = [
            {"params": self.network.encoder.parameters(), "lr": self.options.learning_rate},
            {"params": new, "lr": self.options.head_learning_rate},
        ]
        return torch.optim.AdamW(groups, fused=True)

    def _shuffled(self, texts: Sequence[str], shuffler: random.Random) -> list[list[int]]:
        batches = list(self._batches([len(text) * shuffler.uniform(0.8, 1.2) for text in texts]))
        shuffler.shuffle(batches)
        return batches

    def _batches(self, lengths: Sequence[float]) -> Iterator[list[int]]:
        """Rows of like length go together, so that little of a batch is padding."""
        order = np.argsort(lengths).tolist()
        for first in range(0, len(order), self.options.batch_size):
            yield order[first : first + self.options.batch_size]

    @torch.inference_mode()
    def _logits(self, texts: Sequence[str]) -> Array:
        self.network.eval()
        logits = np.zeros((len(texts), len(self.labels)), dtype=np.float32)
        for rows in self._batches([len(text) for text in texts]):
            batch = [texts[row] for row in rows]
            scored, _ = self._run(batch, [self.source.concepts(text) for text in batch])
            logits[rows] = scored.cpu().numpy()
        return logits

    def _run(
        self, texts: list[str], concepts: list[list[str]]
    ) -> tuple[torch.Tensor, torch.Tensor]:
        distinct = sorted({concept for linked in concepts for concept in linked}) or [""]
        width = max(1, *map(len, concepts))
        slots = [[*map(distinct.index, row)] + [-1] * (width - len(row)) for row in concepts]
        batch = Batch(
            *self._tokenise(texts, self.options.max_length),
            *self._tokenise(distinct, self.options.concept_length),
            torch.tensor(slots, device=self.device),
        )
        mixed = self.device.type == "cuda" and torch.cuda.is_bf16_supported(False)
        with torch.autocast(self.device.type, dtype=torch.bfloat16, enabled=mixed):
            logits, attention = self.network(batch)
        return logits.float(), attention

    def _tokenise(self, texts: list[str], length: int) -> tuple[torch.Tensor, torch.Tensor]:
        # bert-base-chinese has no capital letters, and does not fold them itself.
        tokens = self.tokenizer(
            [text.lower() for text in texts],
            padding=True,
            truncation=True,
            max_length=length,
            return_tensors="pt",
        ).to(self.device)
        return tokens["input_ids"], tokens["attention_mask"].bool()
