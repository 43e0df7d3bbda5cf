"""Training the TextCNN. Importing this loads torch."""

from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor, nn

from classifiers.base import Array, Labelled, Progress
from classifiers.fitting import best_device, descend

if TYPE_CHECKING:
    from classifiers.textcnn.model import TextCnn


class Network(nn.Module):
    """Embeddings, convolutions of several heights, the maximum over time, three dense layers."""

    def __init__(self, words: int, classes: int, options: Any) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words + 1, options.size, padding_idx=words)
        self.embedding.weight.data *= 0.1
        self.convolutions = nn.ModuleList(
            nn.Conv1d(options.size, options.filters, height) for height in options.heights
        )
        self.dropout = nn.Dropout(options.dropout)
        widths = [options.filters * len(options.heights), 128, 128, classes]
        self.dense = nn.ModuleList(map(nn.Linear, widths, widths[1:]))

    def forward(self, tokens: Tensor) -> Tensor:
        vectors = self.dropout(self.embedding(tokens)).transpose(1, 2)
        values = torch.cat([each(vectors).amax(dim=2) for each in self.convolutions], dim=1)
        values = self.dropout(values)
        for layer in self.dense:
            values = layer(values.relu())
        return values


def train(model: "TextCnn", train: Labelled, held_out: Labelled, progress: Progress) -> Network:
    options, device = model.options, best_device()
    torch.manual_seed(options.seed)
    network = Network(len(model.vocabulary), len(model.labels), options).to(device)
    readings = [model.read(text) for text in train.texts]

    def validate() -> Array:
        model.weights = arrays_of(network)
        return model.logits(held_out.texts)

    descend(
        network,
        torch.optim.AdamW(network.parameters(), lr=options.learning_rate, fused=True),
        forward=lambda rows: network(
            torch.as_tensor(model.tokens([readings[row] for row in rows]), device=device)
        ),
        lengths=[len(words) for words in readings],
        targets=train.targets(model.labels),
        validate=validate,
        held_out_targets=held_out.targets(model.labels),
        options=options,
        progress=progress,
    )
    return network


def arrays_of(network: Network) -> dict[str, Array]:
    return {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}
