"""A pretrained encoder whose lower layers are frozen, and so read each text only once."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel

from classifiers.base import ModelError
from classifiers.batches import SCORED_TOGETHER, by_length
from classifiers.encoders.pretrained import first_available
from classifiers.encoders.runtime import Tokeniser
from classifiers.extraction.annotations import Annotated
from classifiers.text import normalise

MOST_TOKENS = 510


class Encoded(NamedTuple):
    states: Tensor  # of each token, out of the frozen layers
    units: Tensor  # the first and last unit that each token touches, or -1


class Encoder(nn.Module):
    def __init__(self, model: Any, tokeniser: Tokeniser, tuned: int) -> None:
        super().__init__()
        if not hasattr(getattr(model, "encoder", None), "layer"):
            raise ModelError(f"Extraction needs a BERT-like encoder, not {type(model).__name__}.")
        self.tokeniser, self.width = tokeniser, model.config.hidden_size
        frozen = max(0, len(model.encoder.layer) - tuned)
        model.pooler = None
        self.lower, self.upper = model, model.encoder.layer[frozen:]
        model.encoder.layer = model.encoder.layer[:frozen]
        self.lower.requires_grad_(False)

    @classmethod
    def pretrained(cls, names: Sequence[str], layers: int, tuned: int) -> Self:
        found = first_available(names, (), layers)
        return cls(found.encoder, found.tokeniser, tuned)

    def describe(self, folder: Path) -> None:
        """Writes all but the weights, which are saved with the rest of the network."""
        self.lower.config.save_pretrained(folder)
        self.tokeniser.save(folder)

    @classmethod
    def described(cls, folder: Path, tuned: int) -> Self:
        config = AutoConfig.from_pretrained(folder)
        model = AutoModel.from_config(config, attn_implementation="eager")
        return cls(model, Tokeniser.load(folder), tuned)

    @torch.no_grad()
    def prepare(self, texts: Sequence[Annotated]) -> list[Encoded]:
        self.lower.eval()
        tokens = [self._tokens(text) for text in texts]
        device, states = self.lower.device, {}
        for rows in by_length([len(ids) for ids, _ in tokens], SCORED_TOGETHER // 4):
            ids, mask = padded_with_mask([tokens[row][0] for row in rows], device)
            with _fast(device):
                read = self.lower(input_ids=ids, attention_mask=mask).last_hidden_state
            for row, state, real in zip(rows, read, mask, strict=True):
                states[row] = state[real].to("cpu", torch.float16)
        return [Encoded(states[row], units) for row, (_, units) in enumerate(tokens)]

    def _tokens(self, text: Annotated) -> tuple[Tensor, Tensor]:
        folded = normalise(text.text)
        tokens = self.tokeniser.placed(folded.text)[:MOST_TOKENS]
        units = [
            [text.unit_at.get(folded.origins[at], -1) for at in (start, end - 1)]
            if start < end
            else [-1, -1]
            for _, (start, end) in tokens
        ]
        return torch.tensor([token for token, _ in tokens]), torch.tensor(units)

    def forward(self, texts: Sequence[Encoded], length: int) -> Tensor:
        """For each of `length` units, the mean state of its tokens."""
        device = self.lower.device
        states, mask = padded_with_mask([text.states.float() for text in texts], device)
        with _fast(device):
            for layer in self.upper:
                states = layer(states, attention_mask=-1e4 * ~mask[:, None, None])
        units = pad_sequence([text.units for text in texts], True, -1).to(device)
        places, (first, last) = (
            torch.arange(length, device=device)[:, None],
            units[:, None].unbind(-1),
        )
        shares = ((first <= places) & (places <= last)).float()
        return nn.functional.normalize(shares, p=1, dim=-1) @ states.float()


def padded_with_mask(rows: list[Tensor], device: torch.device) -> tuple[Tensor, Tensor]:
    lengths = torch.tensor([len(row) for row in rows])
    mask = torch.arange(int(lengths.max())) < lengths[:, None]
    return pad_sequence(rows, batch_first=True).to(device), mask.to(device)


def _fast(device: torch.device) -> torch.autocast:
    """bfloat16 where the processor has it. Elsewhere it is slower than full precision."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
