"""Texts as vectors from an encoder that is not trained further."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from classifiers.base import Array
from classifiers.batches import in_batches, padded
from classifiers.encoders.runtime import Exported, Inputs, Tokeniser
from classifiers.text import is_chinese

MAX_LENGTH = 80
# A Chinese encoder learned to fill blanks. What it would put in these says what a text is about.
KEYWORDS = "。关键词：{0}{0}、{0}{0}、{0}{0}。"


@dataclass(frozen=True)
class Embedder:
    tokeniser: Tokeniser
    network: Exported
    ending: list[int]  # the prompt's tokens
    blank: int | None
    width: int

    @classmethod
    def create(cls, names: Sequence[str], texts: Sequence[str]) -> tuple[str, Self]:
        """With the name of the encoder that was found."""
        from classifiers.encoders.export import UpperLayers, export
        from classifiers.encoders.pretrained import first_available

        name, tokeniser, encoder, mask = first_available(names, texts)
        network = export(UpperLayers(encoder), _inputs([tokeniser(t, 8) for t in ("a b c", "a")]))
        width = encoder.config.hidden_size
        if not (mask and is_chinese(" ".join(texts))):
            return name, cls(tokeniser, network, [], None, width)
        ending = tokeniser.exactly(KEYWORDS.format(mask))[1:-1]
        return name, cls(tokeniser, network, ending, tokeniser.exactly(mask)[1], 2 * width)

    def __call__(self, texts: Sequence[str]) -> Array:
        """The mean over each text's tokens, beside the mean over the prompt's blanks."""
        return in_batches(texts, self.width, self._run)

    def _run(self, texts: list[str]) -> Array:
        inputs = _inputs([self.tokeniser(text, MAX_LENGTH, self.ending) for text in texts])
        (states,), tokens = self.network(inputs), inputs["tokens"]
        masks = [tokens >= 0, tokens == self.blank] if self.ending else [tokens >= 0]
        shares = np.stack(masks, axis=1, dtype=np.float32)
        return (shares / shares.sum(axis=2, keepdims=True) @ states).reshape(len(texts), -1)

    def save(self, folder: Path) -> dict[str, Any]:
        self.tokeniser.save(folder)
        self.network.save(folder)
        return {"ending": self.ending, "blank": self.blank, "width": self.width}

    @classmethod
    def load(cls, folder: Path, fields: dict[str, Any]) -> Self:
        return cls(Tokeniser.load(folder), Exported.load(folder), **fields)


def _inputs(tokens: Sequence[list[int]]) -> Inputs:
    return {"tokens": padded(tokens, -1)}
