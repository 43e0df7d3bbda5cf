"""The equipment, parts and defects that a sentence mentions."""

from collections.abc import Iterator, Sequence

from classifiers.extraction.annotations import Span
from knowledge.extraction.finding.wording import wording_of
from knowledge.extraction.models import Kind
from knowledge.pack import Pack
from knowledge.reading.text.mentions import Mention
from knowledge.reading.text.passage import Passage
from knowledge.words.everyday import nouns
from knowledge.words.lexicon import Role

Place = tuple[int, int]


class Mentions:
    """Spans are in the source. `taken` are stretches in which words do not count."""

    def __init__(self, pack: Pack, source: str, taken: Sequence[Span] = ()) -> None:
        for start, end, _ in taken:
            source = source[:start] + "_" * (end - start) + source[end:]
        self._pack, self._wording = pack, wording_of(pack)
        self._passage = passage = Passage(pack, source)
        self._text = passage.text
        self._known = {at for word in passage.words for at in range(*word.span)}
        self._nouns = {
            end: start
            for start, end in nouns(self._text)
            if self._text[start:end] not in self._wording.not_parts
            and self._known.isdisjoint(range(start, end))
        }
        symptoms = [word for word in passage.words if word.word.role is Role.SYMPTOM]
        stated = [symptom for symptom in passage.symptoms if self._is_stated(symptom)]
        self.words = [self._in_source(word.span, word.word.role.value) for word in passage.words]
        self.unstated = [self._in_source(s.span, "unstated") for s in symptoms if s not in stated]
        self._defects = list(self._joined(stated))
        self.defects = [self._in_source(place, Kind.DEFECT) for place in self._defects]

    def _in_source(self, place: Place, kind: str) -> Span:
        return Span(*self._passage.normalised.source_span(*place), str(kind))

    def _is_stated(self, symptom: Mention) -> bool:
        passage, cues = self._passage, self._wording.cues
        follows_thing = any(thing.end == symptom.start for thing in passage.things)
        return (
            passage.is_asserted(symptom.span)
            and (follows_thing or not symptom.is_faint)
            and not cues["supposing"].search(
                self._text, passage.clause(symptom.start)[0], symptom.start
            )
            and not cues["naming"].match(self._text, symptom.end)
        )

    def _joined(self, symptoms: list[Mention]) -> Iterator[Place]:
        """Symptoms that touch are one defect, with the quantity that they are said of."""
        measured = {
            t.end: t.start for t in self._passage.things if t.terms & self._wording.measured
        }
        ends = {symptom.start: symptom.end for symptom in symptoms}
        for start in sorted(ends.keys() - ends.values()):
            end = ends[start]
            while end in ends:
                end = ends[end]
            amount = self._wording.cues["amount"].match(self._text, end)
            yield measured.get(start, start), amount.end() if amount else end

    def things(self, within: frozenset[str]) -> list[tuple[Span, frozenset[str]]]:
        """Each with its terms. `within` are the terms of the equipment that was last named."""
        found: list[tuple[Place, str, frozenset[str]]] = []
        lexicon, skipped = self._pack.lexicon, self._wording.measured | self._wording.not_parts
        for thing in self._named():
            if thing.terms & skipped:
                continue
            floor, last_kind = (found[-1][0][1], found[-1][1]) if found else (0, None)
            components = {
                term for kind in within for term in self._pack.components_of.get(kind, ())
            }
            numbered = self._lead("equipment_number", floor, thing.start)
            is_component = numbered == thing.start and thing.terms & components - within
            if thing.terms & lexicon.equipment and not is_component:
                start = self._lead("equipment_number", floor, self._noun_before(thing.start))
                if last_kind == Kind.EQUIPMENT and start == floor == thing.start:  # 主变开关
                    start = found.pop()[0][0]
                within = thing.terms & lexicon.equipment
                found.append(((start, thing.end), Kind.EQUIPMENT, within))
            else:
                start = self._lead("part_number", floor, self._noun_before(thing.start))
                found.append(((start, thing.end), Kind.PART, thing.terms))
        named = {end for (_, end), *_ in found}
        found += [(place, Kind.PART, frozenset()) for place in self._unlisted(named)]
        return [(self._in_source(place, kind), terms) for place, kind, terms in sorted(found)]

    def _named(self) -> Iterator[Mention]:
        """One character is often a piece of another word, unless a number or a defect vouches."""
        defects = {start for start, _ in self._defects}
        for thing in self._passage.words:
            is_vouched = thing.end in defects or self._text[: thing.start].endswith(("#", "号"))
            if thing.word.role is Role.THING and (is_vouched or not thing.is_faint):
                yield thing

    def _unlisted(self, named: set[int]) -> Iterator[Place]:
        """Nouns that the pack lacks, which stand just before a defect."""
        for end, _ in self._defects:
            floor = max((at + 1 for at in self._known if at < end), default=0)
            start = min(self._noun_before(end), self._lead("unlisted_part", floor, end))
            if end not in named and start < end - 1:
                yield start, end

    def _noun_before(self, position: int) -> int:
        while position in self._nouns:
            position = self._nouns[position]
        return position

    def _lead(self, cue: str, floor: int, start: int) -> int:
        match = self._wording.cues[cue].search(self._text, min(floor, start), start)
        return match.start() + len(match[0]) - len(match[0].lstrip()) if match else start
