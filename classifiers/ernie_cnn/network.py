"""The network of the paper's section 3. B: texts, M: concepts of a text, L: tokens."""

from typing import Any

import torch
from torch import Tensor, nn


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
    def __init__(self, encoder: Any, classes: int, options: Any) -> None:
        super().__init__()
        width, size = encoder.config.hidden_size, options.concept_size
        embedded = encoder.get_input_embeddings().embedding_dim
        self.encoder = encoder
        self.options = options
        self.token_norm = nn.LayerNorm(embedded)
        self.character_cnn = nn.Conv1d(embedded, size // 2, kernel_size=3, padding=1)
        self.concept_embedding = nn.Linear(embedded, size // 2)
        self.to_text = Attention(size, width)
        self.to_set = Attention(size, size)
        self.head = nn.Sequential(nn.Dropout(options.dropout), nn.Linear(width + size, classes))

    def embed_text(self, tokens: Tensor) -> Tensor:
        if not self.options.text:
            return (
                torch.zeros_like(tokens[:, :1]).float().expand(-1, self.encoder.config.hidden_size)
            )
        states = self.encoder(input_ids=tokens.clamp(min=0), attention_mask=tokens >= 0)
        return _masked_max(states.last_hidden_state, tokens >= 0)

    def embed_concepts(self, tokens: Tensor) -> Tensor:
        """Both halves come from a concept's spelling, so a new concept needs no retraining."""
        mask = tokens >= 0
        vectors = self.token_norm(self.encoder.get_input_embeddings()(tokens.clamp(min=0)))
        vectors = vectors * mask.unsqueeze(-1)
        characters = _masked_max(self.character_cnn(vectors.transpose(1, 2)).transpose(1, 2), mask)
        whole = self.concept_embedding(vectors.sum(dim=1) / mask.sum(dim=1, keepdim=True))
        return torch.cat([characters.relu(), whole], dim=-1)

    def forward(self, tokens: Tensor, concepts: Tensor, slots: Tensor) -> tuple[Tensor, Tensor]:
        """Logits (B × classes) and the attention on each concept (B × M).

        `tokens` is B × L, `concepts` has a row of tokens for each of the batch's distinct concepts,
        and `slots` is B × M of those rows. All three are padded with -1.
        """
        text, linked = self.embed_text(tokens), slots >= 0
        vectors = self.embed_concepts(concepts)[slots.clamp(min=0)] * linked.unsqueeze(-1)
        attention = linked.float() / linked.sum(dim=1, keepdim=True).clamp(min=1)
        if self.options.attention:
            whole_set = (attention.unsqueeze(-1) * vectors).sum(dim=1)
            alpha, beta = (
                self.to_text(vectors, text, linked),
                self.to_set(vectors, whole_set, linked),
            )
            # Already sums to one. Equation 10's second softmax would flatten it to almost uniform.
            attention = self.options.gamma * alpha + (1 - self.options.gamma) * beta
        knowledge = (attention.unsqueeze(-1) * vectors).sum(dim=1)
        return self.head(torch.cat([text, knowledge], dim=-1)), attention
