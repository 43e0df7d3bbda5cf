"""Weighing several models' logits, and deciding when the cheaper blend is sure enough."""

from collections.abc import Sequence

import numpy as np

from classifiers.base import Array
from classifiers.calibration import log_loss, softmax

STIFFNESS = 20  # of the pull towards equal weights, which few held-out rows cannot overcome
MOST_CHANGED = 0.005  # the share of answers that skipping the encoder may change


def mix(weights: Array, logits: Sequence[Array]) -> Array:
    return np.tensordot(weights, np.array(logits), axes=1)


def weigh(logits: Sequence[Array], targets: Array) -> Array:
    """The weights with the least log loss. Each model's logits are calibrated already."""
    from scipy.optimize import minimize

    def loss(weights: Array) -> float:
        pull = STIFFNESS / 2 * ((weights - equal) ** 2).sum()
        return log_loss(mix(weights, logits), targets) + pull

    equal = np.full(len(logits), 1 / len(logits))
    return minimize(loss, equal, bounds=[(0, None)] * len(logits)).x


def doubt_limit(fast: Array, full: Array) -> float:
    """The least confidence above which the fast blend nearly always agrees with the full one."""
    if len(fast) * MOST_CHANGED < 1:  # too few rows to tell
        return 1.0
    confidence = softmax(fast).max(axis=1)
    changed = confidence[fast.argmax(axis=1) != full.argmax(axis=1)]
    allowed = int(MOST_CHANGED * len(fast))
    # An answer that is less likely than not is always in doubt.
    limit = max([0.5, *np.sort(changed)[::-1][allowed:].tolist()])
    # Where most texts need the encoder anyway, skipping the rest saves too little for the risk.
    return limit if np.median(confidence) > limit else 1.0
