"""The ranges into which some conditions cut a measurement."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import floor
from typing import NamedTuple

from knowledge.conditions import Term
from knowledge.facts import Fact


class _Stretch(NamedTuple):
    """One limit, or all that lies between two."""

    inside: float
    above: str
    below: str


def bands(fact: Fact, terms: Sequence[Term]) -> Iterator[tuple[str, float]]:
    """Each range over which no term changes: its label, and a value in it."""

    def truths(stretch: _Stretch) -> list[bool | None]:
        return [term.truth({fact.name: stretch.inside}) for term in terms]

    for _, group in groupby(_stretches(fact, terms), key=truths):
        run = list(group)
        ends = run[0].above, run[-1].below
        is_one_value = ends[0][2:] == ends[1][2:]
        yield ends[0][2:] if is_one_value else ", ".join(filter(None, ends)), run[0].inside


def _stretches(fact: Fact, terms: Sequence[Term]) -> Iterator[_Stretch]:
    shown = {term.number: term.amount for term in terms if term.number is not None}
    limits = sorted(shown)
    if limits[0] > 0:
        yield _Stretch(_between(fact, 0, limits[0]), "", f"< {shown[limits[0]]}")
    for low, high in pairwise(limits):
        yield _Stretch(low, f"≥ {shown[low]}", f"≤ {shown[low]}")
        if (inside := _between(fact, low, high)) > low:
            yield _Stretch(inside, f"> {shown[low]}", f"< {shown[high]}")
    last = limits[-1]
    yield _Stretch(last, f"≥ {shown[last]}", f"≤ {shown[last]}")
    yield _Stretch(last + 1 if fact.is_count or not last else last * 1.01, f"> {shown[last]}", "")


def _between(fact: Fact, low: float, high: float) -> float:
    middle = (low + high) / 2
    return float(floor(middle)) if fact.is_count else middle
