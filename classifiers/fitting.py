"""What the models share while they train. Importing this loads torch."""

import math

import torch

from classifiers.base import Array
from classifiers.calibration import calibrate


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class BestEpoch:
    """Early stopping: keeps the weights with the least calibrated validation loss."""

    def __init__(self, network: torch.nn.Module, patience: int) -> None:
        self.temperature = 1.0
        self._network = network
        self._patience = patience
        self._loss = math.inf
        self._stale = 0
        self._weights: dict[str, torch.Tensor] = {}

    def should_stop(self, logits: Array, targets: Array) -> bool:
        if not len(targets):
            return False
        temperature, loss = calibrate(logits, targets)
        if loss < self._loss - 1e-4:
            self.temperature, self._loss, self._stale = temperature, loss, 0
            self._weights = {k: v.clone() for k, v in self._network.state_dict().items()}
        else:
            self._stale += 1
        return self._stale >= self._patience

    def restore(self) -> None:
        if self._weights:
            self._network.load_state_dict(self._weights)
