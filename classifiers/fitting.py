"""What the torch networks share while they train. Importing this loads torch."""

import math
import random
from collections.abc import Callable, Sequence

import torch
from torch.nn import functional
from torch.optim.lr_scheduler import LambdaLR

from classifiers.base import Array, Progress
from classifiers.batches import Schedule, by_length
from classifiers.calibration import calibrate, log_loss

LEAST_GAIN = 1e-4
WARM_UP = 0.1  # of the steps
LEAST_TO_STOP_ON = 100  # fewer held-out rows would stop on noise


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class BestEpoch:
    """Early stopping: keeps the weights with the least calibrated validation loss."""

    def __init__(self, network: torch.nn.Module, patience: int) -> None:
        self._network = network
        self._patience = patience
        self._loss = math.inf
        self._stale = 0
        self._weights: dict[str, torch.Tensor] = {}

    def should_stop(self, logits: Array, targets: Array) -> bool:
        loss = log_loss(logits / calibrate(logits, targets), targets) / len(targets)
        if loss < self._loss - LEAST_GAIN:
            self._loss, self._stale = loss, 0
            self._weights = {k: v.clone() for k, v in self._network.state_dict().items()}
        else:
            self._stale += 1
        return self._stale >= self._patience

    def restore(self) -> None:
        if self._weights:
            self._network.load_state_dict(self._weights)


def warm_then_decay(optimiser: torch.optim.Optimizer, total: int) -> LambdaLR:
    return LambdaLR(
        optimiser,
        lambda step: min((step + 1) / (WARM_UP * total), (1 - step / total) / (1 - WARM_UP)),
    )


def descend(
    network: torch.nn.Module,
    optimiser: torch.optim.Optimizer,
    *,
    forward: Callable[[list[int]], torch.Tensor],
    lengths: Sequence[int],
    targets: Array,
    validate: Callable[[], Array],
    held_out_targets: Array,
    options: Schedule,
    progress: Progress,
) -> None:
    """Train in batches of like length. `forward` gives the logits of some training rows."""
    steps = math.ceil(len(lengths) / options.batch_size)
    epochs = max(options.epochs, math.ceil(options.least_steps / steps))
    total = steps * epochs
    rate = warm_then_decay(optimiser, total)
    best, chance = BestEpoch(network, options.patience), random.Random(options.seed)
    for epoch in range(epochs):
        network.train()
        batches = by_length([n * chance.uniform(0.8, 1.2) for n in lengths], options.batch_size)
        for step, rows in enumerate(chance.sample(batches, steps), 1):
            optimiser.zero_grad()
            logits = forward(rows)
            wanted = torch.as_tensor(targets[rows], device=logits.device)
            functional.cross_entropy(logits, wanted, label_smoothing=options.smoothing).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            rate.step()
            progress(epoch * steps + step, total)
        network.eval()
        if len(held_out_targets) >= LEAST_TO_STOP_ON and best.should_stop(
            validate(), held_out_targets
        ):
            break
    best.restore()
