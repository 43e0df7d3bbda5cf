"""The word weights that an admin sees, and those that they have changed."""

from collections import defaultdict

from django.db import transaction

from classifiers.base import WordWeights
from training.models import WordWeight

LISTED = 20  # learned words for each label
LONGEST = 100  # characters that the table holds


def list_learned(words: WordWeights) -> None:
    """Replace the learned weights on show. Edited ones outlive every retrain."""
    learned = [
        WordWeight(label=label, word=word, weight=round(weight, 3), edited=False)
        for label, weights in words.items()
        for word, weight in weights.items()
        if len(word) <= LONGEST
    ]
    with transaction.atomic():
        WordWeight.objects.filter(edited=False).delete()
        WordWeight.objects.bulk_create(learned, ignore_conflicts=True)


def edits() -> WordWeights:
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    for row in WordWeight.objects.filter(edited=True):
        weights[row.label][row.word] = row.weight
    return weights
