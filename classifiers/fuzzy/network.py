"""One label's fuzzy network. Its inputs say how far each role's words belong to the label."""

from itertools import product

import numpy as np
from scipy.special import expit

from classifiers.base import Array
from classifiers.words import Role

PEAKS = np.array([0, 0.5, 1])  # of the terms weak, medium and high
RULES = np.array([*product(range(len(PEAKS)), repeat=len(Role))])  # a term for each role
# Before training, one high role is enough for a label, and no evidence is not.
UNTRAINED = 16 * (PEAKS[RULES] - 0.5).sum(axis=1) - 4
STIFFNESS = 0.02  # how firmly a rule that seldom fires keeps its untrained conclusion


def strengths(estimates: Array) -> Array:
    """Each rule's share of the firing: the minimum over roles of triangular memberships."""
    memberships = np.maximum(1 - 2 * np.abs(estimates[..., None] - PEAKS), 0)
    fired = memberships[..., np.arange(len(Role)), RULES].min(axis=-1)
    return fired / fired.sum(axis=-1, keepdims=True)


def conclude(estimates: Array, conclusions: Array) -> Array:
    """The log odds of belonging to the label."""
    return (strengths(estimates) * conclusions).sum(axis=-1)


def train(estimates: Array, belongs: Array) -> Array:
    """The rules' conclusions that best explain which texts belong to the label."""
    from scipy.optimize import minimize

    fired = strengths(estimates)

    def loss(conclusions: Array) -> tuple[float, Array]:
        odds, moved = fired @ conclusions, conclusions - UNTRAINED
        value = (np.logaddexp(0, odds) - belongs * odds).sum() + STIFFNESS / 2 * moved @ moved
        return value, (expit(odds) - belongs) @ fired + STIFFNESS * moved

    return minimize(loss, UNTRAINED, jac=True, method="L-BFGS-B", tol=1e-5).x
