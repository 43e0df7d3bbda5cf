"""What the models learn from, and how they fail."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Progress = Callable[[int, int], None]
Terms = Mapping[str, list[str]]  # domain words in normalised spelling, and what each stands for
WordWeights = Mapping[str, Mapping[str, float]]  # by label and word: 0 against, 0.5 neutral, 1 for

FOLDS = 10
ENOUGH_HELD_OUT = 1500  # rows; more would hardly move a temperature or a blend


class ModelError(Exception):
    """A model cannot be trained or loaded; the message says why."""

    code = "model_error"


class EncoderMissing(ModelError):
    code = "encoder_missing"

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(
            f"No encoder could be loaded (tried {', '.join(names)}). Download one on a machine "
            "that reaches huggingface.co, copy its folder here, set XUNJIAN_ENCODER to that "
            "folder and run `xunjian train`."
        )
        self.names = names


@dataclass(frozen=True)
class Labelled:
    texts: Sequence[str] = ()
    labels: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self.texts)

    def __add__(self, other: "Labelled") -> "Labelled":
        return Labelled([*self.texts, *other.texts], [*self.labels, *other.labels])

    def take(self, rows: Sequence[int]) -> "Labelled":
        return Labelled([self.texts[row] for row in rows], [self.labels[row] for row in rows])

    def targets(self, names: Sequence[str]) -> Array:
        """Each label's position in `names`, or -1 where it has none."""
        positions = {name: position for position, name in enumerate(names)}
        return np.array([positions.get(label, -1) for label in self.labels], dtype=np.int64)


Split = tuple[Labelled, Labelled]  # rows to learn from, and rows held out


class Knowledge(Protocol):
    @property
    def dictionary(self) -> Terms: ...

    def concepts(self, text: str) -> list[str]:
        """Standard concepts that the text links to. Never the label that is to be predicted."""


class NoKnowledge:
    @property
    def dictionary(self) -> Terms:
        return {}

    def concepts(self, text: str) -> list[str]:
        return []


def splits(train: Labelled, validation: Labelled, seed: int) -> list[Split]:
    """The given validation rows if there are any, and otherwise stratified folds of `train`.

    Every split can learn every label, so a label's only example is never held out.
    """
    if validation:
        known = validation.targets(sorted(set(train.labels))) >= 0
        held_out = validation.take(np.flatnonzero(known).tolist())
        return [(train + validation.take(np.flatnonzero(~known).tolist()), held_out)]
    rows_of = defaultdict(list)
    for row in random.Random(seed).sample(range(len(train)), len(train)):
        rows_of[train.labels[row]].append(row)
    spare = [row for rows in rows_of.values() if len(rows) > 1 for row in rows]
    found: list[Split] = []
    for fold in range(max(1, min(FOLDS, len(spare)))):
        held = set(spare[fold::FOLDS])
        kept = [row for row in range(len(train)) if row not in held]
        found.append((train.take(kept), train.take(sorted(held))))
        if len(held) * len(found) >= ENOUGH_HELD_OUT:
            break
    return found


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """Reports a step's progress as the stretch of the whole between two shares."""
    return lambda done, total: progress(round(1000 * (start + (end - start) * done / total)), 1000)
