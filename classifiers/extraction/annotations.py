"""A text and what is marked in it. Positions count characters, and an end is exclusive."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from classifiers.text import HAN

UNIT = re.compile(rf"\d+|[^\W\d_{HAN}]+|\S")
BREAKS = ("。！？!?\n", "；;", "，,")  # where a long text is cut, the best first


class Span(NamedTuple):
    start: int
    end: int
    kind: str

    def moved(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by, self.kind)

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Relation(NamedTuple):
    head: Span
    kind: str
    tail: Span

    def moved(self, by: int) -> "Relation":
        return Relation(self.head.moved(by), self.kind, self.tail.moved(by))


class Word(NamedTuple):
    span: Span  # its kind is the part of speech
    head: int  # counted from 1; 0 is the root
    label: str


@dataclass(frozen=True)
class Annotated:
    text: str
    entities: Sequence[Span] = ()
    relations: Sequence[Relation] = ()
    words: Sequence[Word] = ()
    hints: Sequence[Span] = ()  # what a dictionary found, which the networks read as evidence
    confidence: dict[Relation, float] = field(default_factory=dict, compare=False)

    @cached_property
    def units(self) -> list[tuple[int, int]]:
        """What a tag is given to: a Chinese character, a spelled word, a figure or a mark."""
        return [unit.span() for unit in UNIT.finditer(self.text)]

    @cached_property
    def unit_at(self) -> dict[int, int]:
        return {
            at: unit for unit, (start, end) in enumerate(self.units) for at in range(start, end)
        }

    def in_units(self, span: Span) -> Span:
        covered = [self.unit_at[at] for at in range(span.start, span.end) if at in self.unit_at]
        return Span(covered[0], covered[-1] + 1, span.kind)

    def in_characters(self, span: Span) -> Span:
        return Span(self.units[span.start][0], self.units[span.end - 1][1], span.kind)

    def quote(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def part(self, start: int, end: int) -> "Annotated":
        """A stretch with the entities, relations and hints that lie wholly in it."""

        def inside(*spans: Span) -> bool:
            return all(start <= span.start and span.end <= end for span in spans)

        return Annotated(
            self.text[start:end],
            [span.moved(-start) for span in self.entities if inside(span)],
            [found.moved(-start) for found in self.relations if inside(found.head, found.tail)],
            hints=[span.moved(-start) for span in self.hints if inside(span)],
        )

    def passages(self, longest: int) -> Iterator[tuple[int, "Annotated"]]:
        """Stretches of at most `longest` characters, each with its start. None is blank."""
        start = 0
        while start < len(self.text):
            end = _cut(self.text, start, start + longest)
            if self.text[start:end].strip():
                yield start, self if end - start == len(self.text) else self.part(start, end)
            start = end


def _cut(text: str, start: int, limit: int) -> int:
    if limit >= len(text):
        return len(text)
    for marks in (*BREAKS, " "):
        if (last := max(text.rfind(mark, start, limit) for mark in marks)) > start:
            return last + 1
    return limit


def layers(spans: Iterable[Span], most: int) -> list[list[Span]]:
    """Nested spans in rows that have no overlap, the outermost first."""
    rows: list[list[Span]] = [[] for _ in range(most)]
    for span in sorted(set(spans), key=lambda span: (span.start - span.end, span)):
        free = (row for row in rows if not any(map(span.overlaps, row)))
        next(free, []).append(span)
    return rows
