"""Training the two graph convolutions as sparse products, which needs no torch.

Z = Â ReLU(Â X W₀) W₁, where X is one-hot for words and zero for texts. The paper gives each text a
one-hot row too, which a new text cannot have. A word's one is scaled by its degree; otherwise Â
mutes the common words, and the rare ones are memorised.
"""

from typing import Any

import numpy as np

from classifiers.base import Array, Progress
from classifiers.calibration import softmax
from classifiers.vectors import Rows, scale


class Network:
    def __init__(self, graph: Rows, words: int) -> None:
        """`graph` is normalised, and its nodes are the words and then the texts."""
        self.degrees = 1 / graph.diagonal()[:words]
        self._from_words = scale(graph[:, :words], np.ones(graph.shape[0]), self.degrees)
        self._into_texts = graph[words:]
        self._back_to_words = self._from_words.T.tocsr()

    def hidden(self, first: Array) -> Array:
        return np.maximum(self._from_words @ first, 0)

    def gradients(
        self, first: Array, second: Array, wanted: Array, kept: Array
    ) -> tuple[Array, Array]:
        """Of the mean cross-entropy, under a dropout mask on the hidden layer."""
        hidden = self.hidden(first)
        hidden *= kept
        errors = (softmax(self._into_texts @ (hidden @ second)) - wanted) / len(wanted)
        at_nodes = self._into_texts.T @ errors.astype(np.float32)
        at_hidden = at_nodes @ second.T
        at_hidden *= kept
        at_hidden *= hidden > 0
        return self._back_to_words @ at_hidden, hidden.T @ at_nodes


class Adam:
    def __init__(self, weights: Array, decay: float) -> None:
        self._weights, self._decay, self._steps = weights, decay, 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)

    def step(self, gradient: Array, rate: float) -> None:
        gradient = gradient + self._decay * self._weights
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.001 * (gradient**2 - self._square)
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        self._weights -= rate * self._mean / (np.sqrt(self._square) + 1e-9)


def train(
    graph: Rows, words: int, wanted: Array, options: Any, progress: Progress
) -> dict[str, Array]:
    """Returns the arrays that score a new text. `wanted` has a one-hot row for each text."""
    chance = np.random.default_rng(options.seed)
    network, classes = Network(graph, words), wanted.shape[1]
    wanted = wanted * (1 - options.smoothing) + options.smoothing / classes
    first, second = _glorot(chance, words, options.hidden), _glorot(chance, options.hidden, classes)
    optimisers = [Adam(weights, options.decay / len(wanted)) for weights in (first, second)]
    for epoch in range(options.epochs):
        draws = chance.random((graph.shape[0], options.hidden), dtype=np.float32)
        kept = (draws >= options.dropout) / np.float32(1 - options.dropout)
        gradients = network.gradients(first, second, wanted, kept)
        rate = options.learning_rate * min(1, 2 * (1 - epoch / options.epochs))
        for optimiser, gradient in zip(optimisers, gradients, strict=True):
            optimiser.step(gradient, rate)
        progress(epoch + 1, options.epochs)
    return {
        "first": first * network.degrees[:, None],
        "second": second,
        "votes": network.hidden(first) @ second,
    }


def _glorot(chance: np.random.Generator, rows: int, columns: int) -> Array:
    limit = (6 / (rows + columns)) ** 0.5
    return chance.uniform(-limit, limit, (rows, columns)).astype(np.float32)
