"""Triples from a pack's terms alone, which is all that a new site has."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from classifiers.extraction.annotations import Annotated, Span
from classifiers.text import normalise
from knowledge.extraction.finding.fields import FieldReader
from knowledge.extraction.finding.mentions import Mentions
from knowledge.extraction.finding.wording import wording_of
from knowledge.extraction.models import Kind, Predicate
from knowledge.pack import Pack

CLAUSE_END = re.compile(r"[,，;；:：\t]")
FIGURE = re.compile(r"[\d.,]+")
SENTENCE_END = re.compile(r"[。！？!?]$")


class Name(NamedTuple):
    text: str
    kind: str
    start: int | None = None  # None when an earlier sentence named it

    @classmethod
    def at(cls, text: str, span: Span) -> "Name":
        return cls(text[span.start : span.end], span.kind, span.start)

    @property
    def span(self) -> Span | None:
        return (
            None if self.start is None else Span(self.start, self.start + len(self.text), self.kind)
        )


class Found(NamedTuple):
    head: Name
    relation: str
    tail: Name
    confidence: float | None = None  # only a model has one

    @property
    def words(self) -> tuple[str, str, str]:
        return self.head.text, self.relation, self.tail.text


class Reading(NamedTuple):
    text: Annotated  # with what was noticed in it as hints
    triples: list[Found]
    unstated: list[Span]  # symptoms that are denied, asked about or supposed
    station: str


class RuleReader:
    """Reads one document's sentences in order.

    A station or a project holds until another is named. Equipment holds to the end of its
    paragraph, or onward if a heading or a form's row named it.
    """

    def __init__(self, pack: Pack) -> None:
        self._pack, self._wording = pack, wording_of(pack)
        self._fields = FieldReader(self._wording)
        self._owners = {field.name: field.owners for field in self._wording.fields}
        self._earlier: dict[str, Name] = {}  # by kind, the latest last
        self._terms: frozenset[str] = frozenset()  # of the earlier equipment
        self._paragraph, self._is_heading = -1, False

    def __call__(self, paragraph: int, text: str) -> Reading:
        if paragraph != self._paragraph and not self._is_heading:
            self._forget_equipment()
        self._paragraph, self._text = paragraph, text
        fields = self._fields(text)
        values = [field for field in fields if self._owners[field.kind]]
        names = [field for field in fields if not self._owners[field.kind]]
        station = self._earlier.get(Kind.STATION)
        stations = [self._name(name) for name in names if name.kind == Kind.STATION]
        if station and not all(_shortens(name, station) for name in stations):
            self._forget_equipment()
        mentions = Mentions(self._pack, text, [f for f in fields if f.kind != Kind.EQUIPMENT])
        with_terms = mentions.things(self._terms)
        labelled = [name for name in names if name.kind == Kind.EQUIPMENT]
        things = [thing for thing, _ in with_terms if not any(map(thing.overlaps, labelled))]
        things = sorted(things + labelled)
        self._named = sorted({*things, *names})
        triples = [
            *self._places(),
            *self._parts(things),
            *self._defects(things, mentions.defects),
            *self._attributes(values),
        ]
        self._remember(
            with_terms, is_heading=not mentions.defects and not SENTENCE_END.search(text)
        )
        ends = {name.span for found in triples for name in (found.head, found.tail)}
        hints = [*filter(None, ends), *mentions.words, *mentions.unstated]
        if stations and not _shortens(stations[-1], station):
            station = stations[-1]
        return Reading(
            Annotated(text, hints=hints),
            triples,
            mentions.unstated,
            station.text if station else "",
        )

    def _forget_equipment(self) -> None:
        self._earlier.pop(Kind.EQUIPMENT, None)
        self._terms = frozenset()

    def _remember(self, things: list[tuple[Span, frozenset[str]]], is_heading: bool) -> None:
        for span in self._named:
            name, known = self._name(span)._replace(start=None), self._earlier.get(span.kind)
            is_passing = (
                known and not is_heading and self._is_line(name) and not self._is_line(known)
            )
            if span.kind != Kind.PART and not is_passing and not _shortens(name, known):
                self._earlier.pop(span.kind, None)
                self._earlier[span.kind] = name
                if span.kind == Kind.EQUIPMENT:
                    self._is_heading = is_heading
                    self._terms = frozenset(t for s, ts in things if s.overlaps(span) for t in ts)

    def _is_line(self, name: Name) -> bool:
        return name.kind == Kind.STATION and bool(self._wording.cues["line"].search(name.text))

    def _name(self, span: Span) -> Name:
        return Name.at(self._text, span)

    def _subject(self, span: Span) -> Name:
        """After 1号主变, a plain 主变 is that one."""
        name, known = self._name(span), self._earlier.get(span.kind)
        return known if known and known.text != name.text and _shortens(name, known) else name

    def _between(self, one: Span, other: Span, cue: str) -> bool:
        gap = normalise(self._text[one.end : other.start]).text
        return one.end <= other.start and bool(self._wording.cues[cue].fullmatch(gap))

    def _owner(self, span: Span, kinds: Sequence[str]) -> Name | None:
        """What the span leads up to, or else the last of these kinds to be named before it."""
        fitting = [name for name in self._named if name.kind in kinds and name != span]
        led_to = [name for name in fitting if self._between(span, name, "leading")]
        before = [name for name in fitting if name.start <= span.start]
        in_row = fitting if "\t" in self._text else []
        if nearest := led_to[:1] or before[-1:] or in_row[:1]:
            return self._subject(nearest[0])
        return next((name for name in reversed(self._earlier.values()) if name.kind in kinds), None)

    def _places(self) -> Iterator[Found]:
        earlier = self._earlier.get(Kind.EQUIPMENT)
        for span in self._named:
            name = self._name(span)
            if span.kind == Kind.EQUIPMENT and not _shortens(name, earlier):
                station = self._owner(span, [Kind.STATION])
                # Of equipment with no number, a report may only be speaking in general.
                if station and (station.span or "\t" in self._text or re.search(r"\d", name.text)):
                    yield Found(name, Predicate.LOCATED_IN, station)
            elif span.kind == Kind.STATION:
                for project in self._named:
                    if project.kind == Kind.PROJECT and project.overlaps(span):
                        yield Found(name, Predicate.PROJECT, self._name(project))

    def _parts(self, things: list[Span]) -> Iterator[Found]:
        whole = None
        for before, part in zip([None, *things], things, strict=False):
            if part.kind != Kind.PART:
                whole = None
                continue
            if before and self._between(before, part, "owning"):
                whole = self._subject(before)
            elif not (before and whole and self._between(before, part, "listing")):
                whole = self._owner(part, [Kind.EQUIPMENT])
            if whole:
                yield Found(whole, Predicate.HAS_PART, self._name(part))

    def _defects(self, things: list[Span], defects: list[Span]) -> Iterator[Found]:
        for defect in defects:
            before = [thing for thing in things if thing.end <= defect.start]
            heads = before[-1:]
            if not heads or CLAUSE_END.search(self._text, heads[0].end, defect.start):
                heads = [t for t in things if self._between(defect, t, "leading")][:1] or heads
            for thing in reversed(before[:-1]):
                if self._between(thing, heads[-1], "listing"):
                    heads.append(thing)
            earlier = [name for name in self._earlier.values() if name.kind == Kind.EQUIPMENT]
            for head in [*map(self._subject, heads)] or earlier:
                yield Found(head, Predicate.HAS_DEFECT, self._name(defect))

    def _attributes(self, values: list[Span]) -> Iterator[Found]:
        for value in values:
            name = self._name(value._replace(kind=Kind.VALUE.value))
            if FIGURE.fullmatch(name.text) and (unit := self._fields.units.get(value.kind)):
                name = Name(name.text + unit, name.kind)
            if owner := self._owner(value, self._owners[value.kind]):
                yield Found(owner, value.kind, name)


def _shortens(name: Name, full: Name | None) -> bool:
    """1号主变 is no short form of 11号主变, so a name that starts with a figure must be whole."""
    if full is None or name.text[0].isdigit():
        return full is not None and name.text == full.text
    return full.text.endswith(name.text)
