"""A candidate beside the serving model: their scores, and whether the candidate may replace it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from classifiers.calibration import calibration_error
from training.retraining.datasets import REAL_WEIGHT
from training.versions import Ranked

ENOUGH_REAL, ENOUGH_CRITICAL = 200, 30  # test rows
BINS = 5
MOST_MAPPED = 500

Answer = tuple[str, float]
Severities = Mapping[str, int]


class Case(NamedTuple):
    text: str
    label: str
    candidate: Answer
    serving: Answer | None


def top(ranked: Ranked) -> Answer:
    return ranked[0] if ranked else ("", 0.0)


def is_enough(truth: Sequence[str], severities: Severities) -> bool:
    """Whether these real test labels can judge a model without the generated ones."""
    critical = sum(label in severities for label in truth)
    return len(truth) >= ENOUGH_REAL and (critical >= ENOUGH_CRITICAL or not severities)


def summarise(cases: Sequence[Case], severities: Severities) -> dict[str, Any]:
    truth = [case.label for case in cases]
    serving = [case.serving for case in cases if case.serving]
    return {
        "rows": len(cases),
        "critical": sum(label in severities for label in truth),
        "candidate": _scores(truth, [case.candidate for case in cases], severities),
        "serving": _scores(truth, serving, severities) if serving else None,
    }


def shortfalls(parts: Mapping[str, Any], real_alone: bool) -> list[str]:
    """`worse` and `misses`, on the real rows by themselves or on all the rows that gate."""
    real, generated = parts.get("real"), None if real_alone else parts.get("generated")

    def gain(part: Any, count: str) -> int:
        return part["candidate"][count] - part["serving"][count] if part and part["serving"] else 0

    right, missed = gain(real, "right"), gain(real, "missed")
    found = {
        "worse": min(right, REAL_WEIGHT * right + gain(generated, "right")) < 0,
        "misses": max(missed, missed + gain(generated, "missed")) > 0,
    }
    return [name for name, holds in found.items() if holds]


def layout(ranked: Sequence[Ranked]) -> list[list[float]]:
    """t-SNE of a model's log chances: texts that it takes alike lie together."""
    from sklearn.manifold import TSNE

    if len(ranked) < 5 or len(ranked[0]) < 2:
        return []
    points = np.log(np.array([[chance for _, chance in sorted(row)] for row in ranked]) + 1e-9)
    tsne = TSNE(perplexity=min(30, len(points) / 3), max_iter=500, init="random", random_state=0)
    return tsne.fit_transform(points).astype(float).round(2).tolist()


def _scores(truth: list[str], answers: list[Answer], severities: Severities) -> dict[str, Any]:
    said, confidence = [label for label, _ in answers], np.array([sure for _, sure in answers])
    pairs = Counter(zip(truth, said, strict=True))
    right, given, chosen = np.array(truth) == np.array(said), Counter(truth), Counter(said)
    classes = {
        label: {
            "rows": given[label],
            "precision": pairs[label, label] / chosen[label] if chosen[label] else 0,
            "recall": pairs[label, label] / given[label] if given[label] else 0,
            "f1": 2 * pairs[label, label] / (given[label] + chosen[label]),
        }
        for label in {*truth, *said}
    }
    bin_of = np.minimum((confidence * BINS).astype(int), BINS - 1)
    return {
        "right": int(right.sum()),
        "accuracy": float(right.mean()),
        "macro_f1": float(np.mean([scores["f1"] for scores in classes.values()])),
        "missed": sum(
            count
            for (label, answer), count in pairs.items()
            if severities.get(answer, 0) < severities.get(label, 0)
        ),
        "calibration_error": calibration_error(confidence, right),
        "calibration": [
            (float(confidence[bin_of == n].mean()), float(right[bin_of == n].mean()))
            for n in np.unique(bin_of)
        ],
        "classes": classes,
        "confusion": [(*pair, count) for pair, count in pairs.items()],
    }
