"""Batches for the neural networks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from classifiers.base import Array

SCORED_TOGETHER = 32


@dataclass(frozen=True)
class Schedule:
    batch_size: int = 16
    epochs: int = 3
    least_steps: int = 120  # a small set gets more epochs
    patience: int = 5
    smoothing: float = 0.1
    seed: int = 0


def by_length(lengths: Sequence[float], size: int) -> list[list[int]]:
    """Rows of like length go together, so that little of a batch is padding."""
    order = np.argsort(lengths).tolist()
    return [order[first : first + size] for first in range(0, len(order), size)]


def in_batches(texts: Sequence[str], width: int, run: Callable[[list[str]], Array]) -> Array:
    """A row of `run`'s results for each text, in the order given."""
    results = np.zeros((len(texts), width), dtype=np.float32)
    for rows in by_length([len(text) for text in texts], SCORED_TOGETHER):
        results[rows] = run([texts[row] for row in rows])
    return results


def padded(rows: Sequence[Sequence[int]], filler: int, least: int = 1) -> Array:
    width = max(least, *map(len, rows))
    return np.array([[*row] + [filler] * (width - len(row)) for row in rows], dtype=np.int64)
