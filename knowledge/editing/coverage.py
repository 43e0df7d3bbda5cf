"""Readings that no row grades, and readings that two rows grade differently."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from knowledge.bands import bands
from knowledge.conditions import Term, Value, all_of
from knowledge.grading import grade
from knowledge.pack import Criterion, Pack, Subject

Terms = tuple[Term, ...]


class Flaw(NamedTuple):
    rows: tuple[Criterion, ...]
    is_hole: bool  # or else an overlap
    fact: str  # empty where two rows have the same condition
    band: str
    given: Terms  # the other terms, under which it arises

    @property
    def key(self) -> tuple[object, ...]:
        """The same in two packs that both have it."""
        return tuple(row.id for row in self.rows), *self[1:]


@lru_cache(maxsize=2)
def all_flaws(pack: Pack) -> list[Flaw]:
    return flaws_in(pack, pack.subjects)


def flaws_in(pack: Pack, subjects: Iterable[Subject]) -> list[Flaw]:
    found: list[Flaw] = []
    for subject in {subject.criteria: subject for subject in subjects}.values():
        found += _clashes(subject)
        for name in sorted(subject.facts):
            if pack.facts[name].measure:
                found += _along(pack, subject, name)
    return list(dict.fromkeys(found))


def _clashes(subject: Subject) -> Iterator[Flaw]:
    first: dict[frozenset[Term], Criterion] = {}
    for row in subject.criteria:
        for terms in row.condition.alternatives:
            other = first.setdefault(frozenset(terms), row)
            if other.level != row.level and all(term.number is None for term in terms):
                yield Flaw((other, row), False, "", "", terms)


def _along(pack: Pack, subject: Subject, name: str) -> Iterator[Flaw]:
    """Bands are compared where their rows agree in everything else."""
    alike: dict[frozenset[Term], list[tuple[Criterion, Terms]]] = {}
    for row in subject.criteria:
        for terms in row.condition.alternatives:
            if own := tuple(term for term in terms if term.fact == name):
                alike.setdefault(frozenset(terms) - set(own), []).append((row, own))
    every = [term for rows in alike.values() for _row, own in rows for term in own]
    ranges = list(bands(pack.facts[name], every))
    rank = pack.scales[subject.kind].rank
    for others, rows in alike.items():
        given = tuple(sorted(others, key=str))
        setting = _satisfying(pack, given)
        for band, value in ranges:
            verdict = grade(pack, subject, setting | {name: value})
            if verdict.is_hole and any(t.fact == name for t in verdict.basis[0].condition.terms):
                yield Flaw(tuple(verdict.basis), True, name, band, given)
        reach = [
            (row, [band for band, value in ranges if all_of(own, {name: value})])
            for row, own in sorted(rows, key=lambda pair: rank(pair[0].level))
        ]
        for (mild, wide), (grave, narrow) in combinations(reach, 2):
            # A graver band wholly inside a milder one is how thresholds are usually written.
            if mild.level != grave.level and not set(narrow) < set(wide):
                yield from (Flaw((mild, grave), False, name, b, given) for b in narrow if b in wide)


def _satisfying(pack: Pack, terms: Terms) -> dict[str, Value]:
    facts: dict[str, Value] = {}
    for name in {term.fact for term in terms}:
        own, fact = [term for term in terms if term.fact == name], pack.facts[name]
        values: list[Value] = [frozenset({term.written}) for term in own]
        if fact.measure:
            values = [value for _band, value in bands(fact, own)]
        if fitting := [value for value in values if all_of(own, {name: value})]:
            facts[name] = fitting[0]
    return facts
