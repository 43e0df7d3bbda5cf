"""Fitting a model on one set and scoring it on another."""

import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from classifiers.base import Classifier, Labelled
from classifiers.calibration import calibration_error
from knowledge.tables import TableError, read_table

VALIDATION_SHARE = 0.1
LEAST_TO_SPARE = 5  # a label with fewer examples gives none up for validation


def read_labelled(path: Path) -> Labelled:
    rows = read_table(path, required=["text", "label"])
    for row in rows:
        if empty := [name for name, cell in row.items() if not cell]:
            raise TableError(f"Row {row.number} of {path} has no {empty[0]}.")
    return Labelled([row["text"] for row in rows], [row["label"] for row in rows])


def hold_out(examples: Labelled, seed: int = 0) -> tuple[Labelled, Labelled]:
    """Cut a validation part that has each label in proportion."""
    chance = random.Random(seed)
    rows_of = defaultdict(list)
    for row, label in enumerate(examples.labels):
        rows_of[label].append(row)
    held = {
        row
        for rows in rows_of.values()
        if len(rows) >= LEAST_TO_SPARE
        for row in chance.sample(rows, max(1, round(len(rows) * VALIDATION_SHARE)))
    }
    kept = [row for row in range(len(examples)) if row not in held]
    return examples.take(kept), examples.take(sorted(held))


def score(model: Classifier, test: Labelled) -> dict[str, float]:
    """A test label that training never saw counts as an error."""
    from sklearn.metrics import f1_score

    chances = model.predict(test.texts)
    predicted = np.array(model.labels)[chances.argmax(axis=1)]
    right = predicted == np.array(test.labels)
    scores = {
        "accuracy": right.mean(),
        "weighted_f1": f1_score(test.labels, predicted, average="weighted", zero_division=0),
        "macro_f1": f1_score(test.labels, predicted, average="macro", zero_division=0),
        "calibration_error": calibration_error(chances.max(axis=1), right),
    }
    return {name: round(float(value), 4) for name, value in scores.items()}
