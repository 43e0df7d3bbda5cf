"""Micro-averaged scores. Something is right only if its ends and its kind are all right."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from classifiers.extraction.annotations import Annotated

T = TypeVar("T")


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


def score(
    items: Callable[[T], Iterable[Hashable]], wanted: Sequence[T], found: Sequence[T]
) -> Score:
    right = given = due = 0
    for one, other in zip(wanted, found, strict=True):
        gold, guessed = set(items(one)), set(items(other))
        right, given, due = right + len(gold & guessed), given + len(guessed), due + len(gold)
    return Score(right / max(given, 1), right / max(due, 1), 2 * right / max(given + due, 1))


def entities(text: Annotated) -> Iterable[Hashable]:
    return text.entities


def relations(text: Annotated) -> Iterable[Hashable]:
    return text.relations


def triples(text: Annotated) -> Iterable[Hashable]:
    """Relations by the places of their ends, for data that gives entities no kind."""
    return [(head[:2], kind, tail[:2]) for head, kind, tail in text.relations]


def words(text: Annotated) -> Iterable[Hashable]:
    return [word.span[:2] for word in text.words]


def tags(text: Annotated) -> Iterable[Hashable]:
    return [word.span for word in text.words]


def labelled_arcs(text: Annotated) -> list[tuple[Hashable, Hashable, str]]:
    """As in the CoNLL 2018 task: both words must be cut right, and subtypes do not count."""
    places = [None, *words(text)]
    return [(word.span[:2], places[word.head], word.label.split(":")[0]) for word in text.words]


def arcs(text: Annotated) -> Iterable[Hashable]:
    return [arc[:2] for arc in labelled_arcs(text)]
