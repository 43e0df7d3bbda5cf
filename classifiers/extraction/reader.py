"""The BiLSTM that every task reads from: a state for each unit of a text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from classifiers.extraction.annotations import Annotated, layers
from classifiers.extraction.crf import tag_count, tags_of
from classifiers.extraction.encoder import Encoded, Encoder, padded_with_mask
from classifiers.extraction.options import Options
from classifiers.text import normalise

UNKNOWN = 0
VECTOR, HINT = 100, 32  # widths
HINT_LAYERS = 3


class Prepared(NamedTuple):
    text: Annotated
    units: Tensor
    hints: Tensor
    encoded: Encoded | None


def spellings(text: Annotated) -> list[str]:
    """Each unit as it is looked up. Figures differ only in their length."""
    return [re.sub(r"\d", "0", normalise(text.text[start:end]).text) for start, end in text.units]


class Reader(nn.Module):
    def __init__(
        self, units: Sequence[str], hints: Sequence[str], encoder: Encoder | None, options: Options
    ) -> None:
        super().__init__()
        self.rows = {unit: row for row, unit in enumerate(units, UNKNOWN + 1)}
        self.hint_kinds, self.encoder, self.options = hints, encoder, options
        self.vectors = nn.Embedding(len(units) + 1, VECTOR)
        self.hints = nn.Embedding(tag_count(hints), HINT, padding_idx=-1)
        self.width = 2 * options.hidden
        given = VECTOR + HINT + (encoder.width if encoder else 0)
        widths = [given, *[self.width] * (options.depth - 1)]
        self.lstms = nn.ModuleList(BiLstm(width, options.hidden) for width in widths)
        self.dropout = nn.Dropout(options.dropout)

    def prepare(self, texts: Sequence[Annotated]) -> list[Prepared]:
        encoded = self.encoder.prepare(texts) if self.encoder else [None] * len(texts)
        return [
            Prepared(text, self._units(text), self._hints(text), states)
            for text, states in zip(texts, encoded, strict=True)
        ]

    def _units(self, text: Annotated) -> Tensor:
        return torch.tensor([self.rows.get(unit, UNKNOWN) for unit in spellings(text)])

    def _hints(self, text: Annotated) -> Tensor:
        known = [text.in_units(hint) for hint in text.hints if hint.kind in self.hint_kinds]
        rows = [
            tags_of(row, self.hint_kinds, len(text.units)) for row in layers(known, HINT_LAYERS)
        ]
        return torch.tensor(rows).T

    def forward(self, batch: Sequence[Prepared]) -> tuple[Tensor, Tensor]:
        """States of shape (texts, units, width), and a mask that is true on real units."""
        device = self.vectors.weight.device
        units, mask = padded_with_mask([text.units for text in batch], device)
        hints, _ = padded_with_mask([text.hints for text in batch], device)
        if self.training:
            hidden = torch.rand(units.shape, device=device) < self.options.unit_dropout
            units = units.masked_fill(hidden, UNKNOWN)
        parts = [self.vectors(units), self.hints(hints).sum(2)]
        if self.encoder:
            parts.append(self.encoder([text.encoded for text in batch], mask.shape[1]))
        states = torch.cat(parts, -1)
        for lstm in self.lstms:
            states = lstm(self.dropout(states), mask)
        return self.dropout(states), mask


class BiLstm(nn.Module):
    """Two one-way LSTMs, because packed sequences lose the fast kernel on a CPU."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.onward = nn.LSTM(width, hidden, batch_first=True)
        self.back = nn.LSTM(width, hidden, batch_first=True)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        places = torch.arange(mask.shape[1], device=mask.device)
        mirror = torch.where(mask, mask.sum(1, keepdim=True) - 1 - places, places)[..., None]
        back = self.back(states.take_along_dim(mirror, 1))[0].take_along_dim(mirror, 1)
        return torch.cat([self.onward(states)[0], back], -1)
