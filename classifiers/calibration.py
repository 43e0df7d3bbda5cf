"""Temperature scaling (Guo et al., 2017), and how well it worked."""

import numpy as np

from classifiers.base import Array

TEMPERATURES = np.geomspace(0.25, 8, 61)


def softmax(logits: Array, temperature: float = 1.0) -> Array:
    scaled = logits.astype(np.float64) / temperature
    powers = np.exp(scaled - scaled.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def calibrate(logits: Array, targets: Array) -> tuple[float, float]:
    """The temperature with the least log loss on held-out rows, and that loss.

    Targets are smoothed as Platt's are, so a few rows that are all right cannot buy certainty.
    """
    rows, classes = logits.shape
    wanted = np.full((rows, classes), 1 / (rows + 2) / (classes - 1))
    wanted[np.arange(rows), targets] = (rows + 1) / (rows + 2)
    losses = [
        -(wanted * np.log(softmax(logits, temperature) + 1e-12)).sum() / rows
        for temperature in TEMPERATURES
    ]
    best = int(np.argmin(losses))
    return float(TEMPERATURES[best]), float(losses[best])


def calibration_error(confidence: Array, right: Array, bins: int = 10) -> float:
    """Expected calibration error: the mean gap between confidence and accuracy, bin by bin."""
    bin_of = np.minimum((confidence * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(bin_of, weights=confidence - right)).sum() / len(right))
