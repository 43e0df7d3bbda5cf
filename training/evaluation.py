"""Fitting a model on one set and scoring it on another."""

from pathlib import Path

import numpy as np

from classifiers.base import Array, Labelled
from classifiers.calibration import calibration_error
from classifiers.model import Classifier
from knowledge.files.tables import TableError, read_table

RESAMPLES = 2000


def read_labelled(path: Path) -> Labelled:
    rows = read_table(path, required=["text", "label"])
    for row in rows:
        if empty := [name for name, cell in row.items() if not cell]:
            raise TableError(f"Row {row.number} of {path} has no {empty[0]}.")
    return Labelled([row["text"] for row in rows], [row["label"] for row in rows])


def interval(right: Array) -> tuple[float, float]:
    """The 95% bootstrap interval of the mean, over resampled rows."""
    chance = np.random.default_rng(0)
    values, counts = np.unique(right, return_counts=True)
    means = chance.multinomial(len(right), counts / len(right), RESAMPLES) @ values / len(right)
    low, high = np.quantile(means, [0.025, 0.975])
    return float(low), float(high)


def score(model: Classifier, test: Labelled) -> dict[str, float]:
    """An abstention is scored by its best guess, and a label that training never saw is missed."""
    scores = judge(model.labels, model.predict(test.texts), test)
    return {**scores, "abstained": round(float(model.abstains(test.texts).mean()), 4)}


def judge(labels: list[str], chances: Array, test: Labelled) -> dict[str, float]:
    from sklearn.metrics import f1_score, precision_score

    pair = test.labels, np.array(labels)[chances.argmax(axis=1)]
    right = pair[1] == np.array(test.labels)
    low, high = interval(right)
    scores = {
        "accuracy": right.mean(),
        "accuracy_low": low,
        "accuracy_high": high,
        "weighted_precision": precision_score(*pair, average="weighted", zero_division=0),
        "weighted_f1": f1_score(*pair, average="weighted", zero_division=0),
        "macro_f1": f1_score(*pair, average="macro", zero_division=0),
        "calibration_error": calibration_error(chances.max(axis=1), right),
    }
    return {name: round(float(value), 4) for name, value in scores.items()}
