"""A run's live progress and loss curves, and how it learns that it was cancelled."""

import math
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import numpy as np

from classifiers.base import Progress
from classifiers.calibration import calibrate, log_loss
from training.labelling import ranking
from training.models import Run
from training.retraining.datasets import TRAIN, Dataset, is_held_out

SECONDS_BETWEEN_SAVES = 0.5
MOST_POINTS = 120
MOST_ROWS = 8000  # for the curve by rows
SHARES = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)


class Cancelled(Exception):
    pass


class Watcher:
    """A `Progress` that writes to the run's row."""

    def __init__(self, run: Run, bar: Progress) -> None:
        self._run, self._bar, self._saved_at = run, bar, -math.inf
        self.by_step: list[float] = []
        self.by_rows: list[tuple[int, float]] = []

    def __call__(self, done: int, total: int) -> None:
        self._bar(done, total)
        if time.monotonic() - self._saved_at > SECONDS_BETWEEN_SAVES:
            self.save(percent=99 * done // total)

    def save(self, **fields: Any) -> None:
        """Raises Cancelled if the run is no longer meant to be running."""
        width = math.ceil(len(self.by_step) / MOST_POINTS) or 1
        steps = [
            (first + 1, round(float(np.mean(self.by_step[first : first + width])), 4))
            for first in range(0, len(self.by_step), width)
        ]
        running = Run.objects.filter(pk=self._run.pk, status=Run.Status.RUNNING)
        if not running.update(curves={"steps": steps, "rows": self.by_rows}, **fields):
            raise Cancelled
        self._saved_at = time.monotonic()

    def trace_rows(self, data: Dataset, progress: Progress) -> None:
        """A linear model's held-out loss as it is given more rows: would more labels help?"""
        real = data.select(True, TRAIN)
        rows = real if len(real) >= 100 else real + data.select(False, TRAIN)
        rows = [rows[n] for n in np.random.default_rng(0).permutation(len(rows))[:MOST_ROWS]]
        labelled, held = data.labelled(rows), np.array([is_held_out(row) for row in rows])
        names = sorted(set(labelled.labels))
        if len(names) < 2 or held.all() or not held.any():
            return
        vectors, targets = ranking.vectorise(labelled.texts, {}), labelled.targets(names)
        kept, wanted = np.flatnonzero(~held), targets[held]
        for size in sorted({math.ceil(share * len(kept)) for share in SHARES}):
            known = kept[:size]
            logits = ranking.guess(vectors[known], targets[known], vectors[held], len(names))
            loss = log_loss(logits / calibrate(logits, wanted), wanted) / len(wanted)
            self.by_rows.append((size, round(loss, 4)))
            progress(size, len(kept))

    def trace_steps(self) -> AbstractContextManager[Any]:
        """Within this, the loss of each step that a torch network takes is noted."""
        import torch

        losses = self.by_step

        class Listener(torch.overrides.TorchFunctionMode):
            def __torch_function__(
                self, function: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
            ) -> Any:
                if function is torch.Tensor.backward:
                    losses.append(args[0].item())
                return function(*args, **(kwargs or {}))

        return Listener()
