"""What the extractor and the parser share: how they are built, trained, run, saved and loaded."""

import json
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Self

import torch
from safetensors import SafetensorError
from safetensors.torch import load_model, save_model
from torch import Tensor, nn

from classifiers.base import ModelError, Progress
from classifiers.batches import SCORED_TOGETHER, by_length
from classifiers.extraction.annotations import Annotated
from classifiers.extraction.encoder import Encoder
from classifiers.extraction.options import Options
from classifiers.extraction.reader import UNKNOWN, VECTOR, Prepared, Reader, spellings
from classifiers.fitting import best_device, warm_then_decay

DESCRIPTION, WEIGHTS = "model.json", "weights.safetensors"
Names = Mapping[str, Sequence[str]]  # what the rows of each table of weights stand for


class Network(nn.Module):
    def __init__(self, names: Names, encoder: Encoder | None, options: Options) -> None:
        super().__init__()
        self.names, self.options = names, options
        self.reader = Reader(names["units"], names["hints"], encoder, options)

    @staticmethod
    def labels(texts: Sequence[Annotated]) -> Names:
        raise NotImplementedError

    def loss(self, batch: Sequence[Prepared]) -> Tensor:
        raise NotImplementedError

    def validate(self, texts: Sequence[Prepared]) -> float:
        """How well held-out texts are read; more is better."""
        raise NotImplementedError

    @classmethod
    def trained(
        cls,
        texts: Sequence[Annotated],
        held_out: Sequence[Annotated],
        options: Options,
        progress: Progress,
        unlabelled: Sequence[str] = (),
    ) -> Self:
        """Learns from `texts`, and keeps the epoch that reads `held_out` best."""
        from classifiers.extraction.skipgram import skip_gram  # a loaded model needs no gensim

        texts, held_out = (cls.readable(part, options) for part in (texts, held_out))
        labels = cls.labels(texts)
        if not all(labels.values()):
            raise ModelError("The texts hold nothing to learn from.")
        torch.manual_seed(options.seed)
        corpus = [spellings(text) for text in (*texts, *map(Annotated, unlabelled))]
        units, vectors = skip_gram(corpus, VECTOR, options.seed)
        hints = sorted({hint.kind for text in texts for hint in text.hints})
        encoder = None
        if options.encoders:
            encoder = Encoder.pretrained(options.encoders, options.layers, options.tuned)
        network = cls({"units": units, "hints": hints, **labels}, encoder, options)
        network.reader.vectors.weight.data[UNKNOWN + 1 :] = torch.from_numpy(vectors)
        network.to(best_device())
        network._descend(network.reader.prepare(texts), network.reader.prepare(held_out), progress)
        return network

    @staticmethod
    def readable(texts: Sequence[Annotated], options: Options) -> list[Annotated]:
        return [passage for text in texts for _, passage in text.passages(options.longest)]

    def _descend(self, texts: list[Prepared], held_out: list[Prepared], progress: Progress) -> None:
        options, chance = self.options, random.Random(self.options.seed)
        learning = {name: value for name, value in self.named_parameters() if value.requires_grad}
        groups = [
            {"params": value, "lr": options.encoder_rate if ".encoder." in name else options.rate}
            for name, value in learning.items()
        ]
        optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        steps = math.ceil(len(texts) / options.batch_size)
        rate = warm_then_decay(optimiser, steps * options.epochs)
        best, kept = -math.inf, {}
        for epoch in range(options.epochs):
            self.train()
            lengths = [len(text.units) * chance.uniform(0.9, 1.1) for text in texts]
            batches = chance.sample(by_length(lengths, options.batch_size), steps)
            for step, rows in enumerate(batches, 1):
                optimiser.zero_grad()
                (self.loss([texts[row] for row in rows]) / len(rows)).backward()
                nn.utils.clip_grad_norm_(learning.values(), 5.0)
                optimiser.step()
                rate.step()
                progress(epoch * steps + step, steps * options.epochs)
            self.eval()
            # While the rate is high, an epoch is best only by luck.
            if (
                held_out
                and epoch >= options.epochs // 2
                and (now := self.validate(held_out)) > best
            ):
                best, kept = now, {name: value.detach().clone() for name, value in learning.items()}
        if kept:
            self.load_state_dict(kept, strict=False)
            self.validate(held_out)  # settles again whatever it tunes

    def batches(self, texts: Sequence[Prepared]) -> Iterator[tuple[list[int], Tensor, Tensor]]:
        """Rows of like length, with their states and mask."""
        for rows in by_length([len(text.units) for text in texts], SCORED_TOGETHER):
            states, mask = self.reader([texts[row] for row in rows])
            yield rows, states, mask

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        description = {"names": self.names, "options": asdict(self.options)}
        (folder / DESCRIPTION).write_text(json.dumps(description), encoding="utf-8")
        save_model(self, str(folder / WEIGHTS))
        if self.reader.encoder:
            self.reader.encoder.describe(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            description = json.loads((folder / DESCRIPTION).read_text(encoding="utf-8"))
            options = Options(**description["options"])
            encoder = Encoder.described(folder, options.tuned) if options.encoders else None
            network = cls(description["names"], encoder, options)
            load_model(network, folder / WEIGHTS)
        except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
            raise ModelError(f"The model in {folder} cannot be loaded: {error}") from error
        return network.to(best_device()).eval()
