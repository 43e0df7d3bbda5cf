"""What every model offers, and what it asks of its surroundings."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError

FORMAT = 1
CARD = "model.json"
WEIGHTS = "weights.safetensors"

Array = NDArray[Any]
Progress = Callable[[int, int], None]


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
    texts: Sequence[str]
    labels: Sequence[str]

    def __len__(self) -> int:
        return len(self.texts)

    def take(self, rows: Sequence[int]) -> "Labelled":
        return Labelled([self.texts[row] for row in rows], [self.labels[row] for row in rows])

    def targets(self, names: Sequence[str]) -> Array:
        """Each label's position in `names`, or -1 where it has none."""
        positions = {name: position for position, name in enumerate(names)}
        return np.array([positions.get(label, -1) for label in self.labels], dtype=np.int64)

    def within(self, names: Sequence[str]) -> "Labelled":
        return self.take(np.flatnonzero(self.targets(names) >= 0).tolist())


class ConceptSource(Protocol):
    def concepts(self, text: str) -> list[str]:
        """Standard concepts that the text links to. Never the label that is to be predicted."""


class Classifier(Protocol):
    labels: list[str]
    temperature: float

    @property
    def encoder_name(self) -> str: ...

    def fit(self, train: Labelled, validation: Labelled, progress: Progress) -> None:
        """Learn from `train`; stop early and calibrate on `validation`, which may be empty."""

    def predict(self, texts: Sequence[str]) -> Array:
        """Calibrated probabilities: a row for each text, a column for each of `labels`."""

    def explain(self, text: str, label: str) -> list[tuple[str, float]]:
        """The words or concepts that weighed most, heaviest first."""

    def save(self, folder: Path) -> None: ...

    def load(self, folder: Path) -> Self: ...


def label_names(train: Labelled) -> list[str]:
    names = sorted(set(train.labels))
    if len(names) < 2:
        raise ModelError(f"Training needs examples of two labels or more; found {len(names)}.")
    return names


def write_card(folder: Path, **fields: Any) -> None:
    card = json.dumps({"format": FORMAT, **fields}, ensure_ascii=False)
    (folder / CARD).write_text(card, encoding="utf-8")


@contextmanager
def read_card(folder: Path) -> Iterator[dict[str, Any]]:
    """Open a model folder. Whatever fails while it is read becomes a ModelError."""
    try:
        card = json.loads((folder / CARD).read_text(encoding="utf-8"))
        if card["format"] != FORMAT:
            raise ModelError(f"{folder} has format {card['format']}; this release reads {FORMAT}.")
        yield card
    except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
        raise ModelError(f"The model folder {folder} is damaged: {error}") from error
