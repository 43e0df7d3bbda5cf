"""How likely each entity and relation is, and which of them are likely enough to report."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from classifiers.extraction import scoring
from classifiers.extraction.annotations import Annotated, Relation, Span

T = TypeVar("T")

THRESHOLDS = (0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2)


class Chances(NamedTuple):
    entities: dict[Span, float]
    relations: dict[Relation, float]


def pooled(opinions: Sequence[Sequence[Chances]]) -> list[Chances]:
    """For each text, the mean of what several models say."""

    def mean(chances: Sequence[Mapping[T, float]]) -> dict[T, float]:
        return {
            key: total / len(chances)
            for key, total in sum(map(Counter, chances), Counter()).items()
        }

    return [
        Chances(mean([one.entities for one in row]), mean([one.relations for one in row]))
        for row in zip(*opinions, strict=True)
    ]


def marked(
    texts: Sequence[Annotated], chances: Sequence[Chances], least: Sequence[float]
) -> list[Annotated]:
    """`least` holds the threshold for an entity, and that for a relation."""
    found = []
    for text, (entities, relations) in zip(texts, chances, strict=True):
        spans = sorted(span for span, chance in entities.items() if chance >= least[0])
        kept = {relation: chance for relation, chance in relations.items() if chance >= least[1]}
        found.append(replace(text, entities=spans, relations=sorted(kept), confidence=kept))
    return found


def best_thresholds(
    wanted: Sequence[Annotated], chances: Sequence[Chances]
) -> tuple[float, list[float]]:
    """The highest sum of entity and relation F1, and the thresholds that give it."""
    found = {least: marked(wanted, chances, (least, least)) for least in THRESHOLDS}
    best = [
        max((scoring.score(items, wanted, found[least]).f1, least) for least in THRESHOLDS)
        for items in (scoring.entities, scoring.relations)
    ]
    return sum(f1 for f1, _ in best), [least for _, least in best]
