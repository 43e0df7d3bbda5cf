"""Which texts are worth a person's time, by a linear model that refits in moments."""

from collections.abc import Sequence

import numpy as np

from classifiers.base import Array, Progress, Terms
from classifiers.calibration import calibrate, softmax
from classifiers.svm import Svm, separate
from classifiers.vectors import Rows, Vocabulary
from classifiers.words import Segmenter

FOLDS = 5
PICKS = 50
SHORTLIST = 8  # candidates for each text that is picked
SHARPNESS = 0.3  # the temperature at which margins are compared
UNSEEN = -3.0  # the logit of a label that has no example


def vectorise(texts: Sequence[str], dictionary: Terms) -> Rows:
    words = list(map(Segmenter(dictionary), texts))
    return Vocabulary.of(words).vectors(words)


def guess(known: Rows, targets: Array, others: Rows, labels: int) -> Array:
    """Logits for the other texts, after learning the known ones."""
    logits, seen = np.full((others.shape[0], labels), UNSEEN), np.unique(targets)
    if len(seen) > 1:
        weights, bias = separate(known, targets, Svm.Options())
        logits[:, seen] = others @ weights + bias
    return logits


def out_of_fold(
    known: Rows, targets: Array, labels: int, progress: Progress
) -> tuple[Array, float]:
    """Each text's logits from a model that never saw it, and the temperature that fits them."""
    fold_of = np.random.default_rng(0).permutation(len(targets)) % FOLDS
    logits = np.zeros((len(targets), labels))
    for fold in range(FOLDS):
        kept, held = np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)
        logits[held] = guess(known[kept], targets[kept], known[held], labels)
        progress(fold + 1, FOLDS)
    return logits, calibrate(logits, targets)


def suspicion(chances: Array, targets: Array) -> Array:
    """From -1 to 1: how far the likeliest other label is ahead of the given one."""
    given = np.eye(chances.shape[1], dtype=bool)[targets]
    return np.where(given, 0, chances).max(axis=1) - chances[given]


def most_instructive(texts: Rows, logits: Array) -> Array:
    """All the rows, closest call first. Each of the first `PICKS` is unlike those before it."""
    chances = np.sort(softmax(logits, SHARPNESS), axis=1)
    doubt = 1 - (chances[:, -1] - chances[:, -2])
    order = np.argsort(-doubt, kind="stable")
    shortlist = order[: PICKS * SHORTLIST]
    alike = (texts[shortlist] @ texts[shortlist].T).toarray()
    nearest, picked = np.zeros(len(shortlist)), []
    for _ in range(min(PICKS, len(shortlist))):
        picked.append(int(np.argmax(doubt[shortlist] * (1 - nearest))))
        nearest = np.maximum(nearest, alike[picked[-1]])
        nearest[picked[-1]] = np.inf
    return np.concatenate([shortlist[picked], np.delete(order, picked)])
