"""Temperature scaling (Guo et al., 2017), and how well it worked."""

import numpy as np

from classifiers.base import Array

TEMPERATURES = np.geomspace(0.05, 16, 145)


def softmax(logits: Array, temperature: float = 1.0) -> Array:
    scaled = logits.astype(np.float64) / temperature
    powers = np.exp(scaled - scaled.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def log_odds(logits: Array, column: int) -> Array:
    return logits[:, column] - np.logaddexp.reduce(np.delete(logits, column, axis=1), axis=1)


def log_loss(logits: Array, targets: Array) -> float:
    """Summed over rows, and smoothed as Platt's is: a few right rows cannot buy certainty."""
    rows, classes = logits.shape
    wanted = np.full((rows, classes), 1 / (rows + 2) / (classes - 1))
    wanted[np.arange(rows), targets] = (rows + 1) / (rows + 2)
    return float(-(wanted * np.log(softmax(logits) + 1e-12)).sum())


def calibrate(logits: Array, targets: Array) -> float:
    """The temperature with the least log loss on held-out rows."""
    if not len(targets):
        return 1.0
    return float(min(TEMPERATURES, key=lambda value: log_loss(logits / value, targets)))


def calibration_error(confidence: Array, right: Array, bins: int = 10) -> float:
    """Expected calibration error: the mean gap between confidence and accuracy, bin by bin."""
    bin_of = np.minimum((confidence * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(bin_of, weights=confidence - right)).sum() / len(right))
