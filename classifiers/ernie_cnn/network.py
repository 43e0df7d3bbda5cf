"""The network of the paper's section 3. B: texts, M: concepts of a text, L: tokens."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn


class Batch(NamedTuple):
    tokens: Tensor  # B × L
    token_mask: Tensor  # B × L
    concepts: Tensor  # the batch's distinct concepts × L
    concept_mask: Tensor
    slots: Tensor  # B × M rows of `concepts`; -1 pads


def _masked_max(values: Tensor, mask: Tensor) -> Tensor:
    return values.masked_fill(~mask.unsqueeze(-1), -1e4).amax(dim=1)


def _masked_softmax(scores: Tensor, mask: Tensor) -> Tensor:
    return scores.float().masked_fill(~mask, -1e4).softmax(dim=-1) * mask


class Attention(nn.Module):
    """softmax(wᵀ tanh(W [cᵢ; context] + b)), equations 8 and 9."""

    def __init__(self, size: int, context_size: int) -> None:
        super().__init__()
        self.score = nn.Sequential(
            nn.Linear(size + context_size, size), nn.Tanh(), nn.Linear(size, 1, bias=False)
        )

    def forward(self, concepts: Tensor, context: Tensor, mask: Tensor) -> Tensor:
        beside = context.unsqueeze(1).expand(-1, concepts.shape[1], -1)
        return _masked_softmax(self.score(torch.cat([concepts, beside], -1)).squeeze(-1), mask)


class Network(nn.Module):
    def __init__(self, encoder: Any, classes: int, size: int, gamma: float, dropout: float) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        embedded = encoder.get_input_embeddings().embedding_dim
        self.encoder = encoder
        self.gamma = gamma
        self.token_norm = nn.LayerNorm(embedded)
        self.character_cnn = nn.Conv1d(embedded, size // 2, kernel_size=3, padding=1)
        self.concept_embedding = nn.Linear(embedded, size // 2)
        self.to_text = Attention(size, width)
        self.to_set = Attention(size, size)
        self.head = nn.Sequential(nn.Dropout(dropout), nn.Linear(width + size, classes))

    def embed_concepts(self, tokens: Tensor, mask: Tensor) -> Tensor:
        """Both halves come from a concept's spelling, so a new concept needs no retraining."""
        vectors = self.token_norm(self.encoder.get_input_embeddings()(tokens)) * mask.unsqueeze(-1)
        characters = _masked_max(self.character_cnn(vectors.transpose(1, 2)).transpose(1, 2), mask)
        whole = self.concept_embedding(vectors.sum(dim=1) / mask.sum(dim=1, keepdim=True))
        return torch.cat([characters.relu(), whole], dim=-1)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Logits (B × classes) and the attention on each concept (B × M)."""
        states = self.encoder(input_ids=batch.tokens, attention_mask=batch.token_mask)
        text = _masked_max(states.last_hidden_state, batch.token_mask)
        linked = batch.slots >= 0
        concepts = self.embed_concepts(batch.concepts, batch.concept_mask)[batch.slots]
        concepts = concepts * linked.unsqueeze(-1)
        whole_set = concepts.sum(dim=1) / linked.sum(dim=1, keepdim=True).clamp(min=1)
        alpha = self.to_text(concepts, text, linked)
        beta = self.to_set(concepts, whole_set, linked)
        # Already sums to one. Equation 10's second softmax would flatten it to almost uniform.
        attention = self.gamma * alpha + (1 - self.gamma) * beta
        knowledge = (attention.unsqueeze(-1) * concepts).sum(dim=1)
        return self.head(torch.cat([text, knowledge], dim=-1)), attention
