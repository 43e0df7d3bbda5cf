"""The screens for labelling and retraining."""

from training.admin import examples, labels, runs, sets
from training.admin.base import ReadOnlyAdmin

__all__ = ["ReadOnlyAdmin", "examples", "labels", "runs", "sets"]
