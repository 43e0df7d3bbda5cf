"""How well one subject of the standards fits one sighting."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from knowledge.pack import Subject
from knowledge.reading.links.sightings import Sighting
from knowledge.reading.text.mentions import FOUND_BY, Mention, overlap
from knowledge.reading.text.passage import Passage
from knowledge.reading.values import telling_facts
from knowledge.words.lexicon import Lexicon, Word

# Points. A part that is named exactly, beside the symptom, is worth 1.
SYMPTOM = 3.0
MINOR = 0.4  # a small piece, as a share of a part
STRAY = 0.5  # a part in the text that the subject does not have
VAGUE = 0.25  # a name of the subject's that the text gives loosely or not at all
UNHEARD = 0.25  # a further symptom in the phenomenon's name that the text lacks
HOUSING = 1.2  # the subject accounts for both pieces of equipment, as in GIS断路器
HEAD = 0.25  # the thing that has the symptom is named exactly
TOLD = 0.25  # the text states a fact that this subject is graded by
TIE = 0.2  # closer scores cannot be told apart


@dataclass(frozen=True)
class Link:
    """A mention, and the word that it matched in one of a subject's names."""

    mention: Mention
    wanted: frozenset[str]
    name: str


@dataclass(frozen=True)
class Match:
    subject: Subject
    links: tuple[Link, ...]  # the symptom's comes last
    score: float = 0.0
    is_guess: bool = False  # the text does not name this part
    is_placed: bool = True  # the text names the part, or the subject has none

    @property
    def is_exact(self) -> bool:
        """Whether the symptom is the phenomenon's own, and does not only count as it."""
        return not self.links[-1].wanted.isdisjoint(self.links[-1].mention.terms)

    @property
    def link(self) -> str:
        """The least certain way in which any of its words was found."""
        return max((link.mention.found_by for link in self.links), key=FOUND_BY.index)


def explains(passage: Passage, subject: Subject, thing: Mention) -> bool:
    lexicon = passage.pack.lexicon
    places = places_of(lexicon, subject)
    return subject.equipment in thing.terms or bool(lexicon.fit(thing.terms, places))


def places_of(lexicon: Lexicon, subject: Subject) -> frozenset[str]:
    return subject.things if subject.component else subject.things | lexicon.whole


class _Said(NamedTuple):
    mention: Mention
    fit: float
    points: float


class Pairing:
    """One subject held against one sighting. `named` is the mention of its equipment."""

    def __init__(
        self, passage: Passage, sighting: Sighting, subject: Subject, named: Mention | None
    ) -> None:
        self.passage, self.sighting, self.subject, self.named = passage, sighting, subject, named
        self.lexicon = passage.pack.lexicon
        fits = [self.lexicon.fit(sighting.symptom.terms, word.terms) for word in subject.symptoms]
        self.symptom_fit = max(fits)
        self.symptom = subject.symptoms[fits.index(self.symptom_fit)]

    def is_possible(self) -> bool:
        sighting, subject, minor = self.sighting, self.subject, self.lexicon.minor
        is_spelled = all(w in self.said or w.terms <= minor for w in subject.phenomenon_things)
        is_located = self.named is not None or any(
            said.fit == 1 and not word.terms <= minor for word, said in self.said.items()
        )
        return is_located and (is_spelled or sighting.symptom.fact in subject.facts)

    def match(self, equipment_fit: float) -> Match:
        subject, lexicon, said = self.subject, self.lexicon, self.said
        place = subject.part_words or subject.component_words
        place = tuple(word for word in place if not word.terms & lexicon.named_only) or place
        unsaid = [word for _, words in subject.names for word in words if self._is_unsaid(word)]
        loose = [word for word in place if word in said and said[word].fit < 1]
        is_placed = not place or not set(place) <= set(unsaid)
        is_placed = is_placed or any(word in said for word in subject.phenomenon_things)
        strays = [
            thing
            for thing in self.sighting.own_things
            if self.passage.is_part(thing) and not self._accounts_for(thing)
        ]
        points = {s.mention: s.points for s in sorted(said.values(), key=lambda s: s.points)}
        exact = Counter(s.mention for s in said.values() if s.fit == 1)
        score = (
            equipment_fit
            + SYMPTOM * self.symptom_fit
            + self._other_symptoms()
            + sum(points.values())
            + HEAD * any(s.fit == 1 and self._is_head(s.mention) for s in said.values())
            + HEAD
            * any(
                count > 1 and len(m.terms) > 1 and m not in self.passage.equipment
                for m, count in exact.items()
            )
            + TOLD * self._is_told()
            + HOUSING * (self.named in self.sighting.equipment[:-1])
            - STRAY * len(strays)
            - VAGUE * (bool(unsaid) + bool(loose or set(place) & set(unsaid)))
            - (not is_placed)
            - any(word.terms & lexicon.named_only for word in unsaid)
            - any(
                m.terms & lexicon.named_only and not self._accounts_for(m)
                for m in filter(self.sighting.is_fresh, self.sighting.things)
            )
        )
        if is_placed:
            is_loose = bool(loose) and not any(said[w].fit == 1 for w in place if w in said)
            is_guess = is_loose and bool(strays or (self.symptom_fit < 1 and unsaid))
        else:
            is_guess = self.symptom_fit < 1 or bool(self.symptom.terms & lexicon.anywhere)
        if self.named is None and self.symptom.terms & lexicon.anywhere:  # 电源故障 of what?
            is_guess = is_guess or all(
                s.mention.terms <= lexicon.everyday | lexicon.minor for s in said.values()
            )
        return Match(subject, tuple(self._links()), score, is_guess, is_placed)

    @cached_property
    def said(self) -> dict[Word, _Said]:
        """For each word in the subject's names that the text has, the mention that fits best."""
        options = [
            (word, _Said(thing, fit, fit * weight * self._size(thing, word)))
            for _, words in self.subject.names
            for word in words
            for thing, weight in self.sighting.things.items()
            if (fit := self.lexicon.fit(self._as_part(thing), word.terms))
        ]
        return dict(sorted(options, key=lambda option: (option[1].fit, option[1].points)))

    def _is_head(self, thing: Mention) -> bool:
        """The likeliest thing or, where that is left from another defect, one named afresh."""
        head = self.sighting.head
        return thing == head or (
            thing in self.sighting.own_things and not (head and self.sighting.is_fresh(head))
        )

    def _accounts_for(self, thing: Mention) -> bool:
        """A word that names both the equipment and a part, as 电缆终端 does, needs the part."""
        if self.subject.equipment in thing.terms and self._as_part(thing) and not thing.is_faint:
            return bool(self.lexicon.fit(self._as_part(thing), self.subject.things))
        return explains(self.passage, self.subject, thing)

    def _size(self, thing: Mention, word: Word) -> float:
        """A small piece counts nearly as a part where the standard has it as one."""
        if self.passage.is_major(thing):
            return 1
        is_the_part = word in self.subject.part_words and thing.terms & word.terms
        return 2 * MINOR + 0.1 if is_the_part and not word.terms & self.lexicon.whole else MINOR

    def _as_part(self, thing: Mention) -> frozenset[str]:
        """A word that names the subject's equipment does not also name a component of it."""
        is_whole = self.subject.equipment in thing.terms
        return thing.terms - self.lexicon.equipment if is_whole else thing.terms

    def _is_unsaid(self, word: Word) -> bool:
        is_implicit = word.terms & self.lexicon.whole or (
            self.subject.equipment in word.terms and word not in self.subject.part_words
        )
        is_trim = word.terms <= self.lexicon.minor and len(self.subject.part_words) > 2
        return word not in self.said and not is_implicit and not is_trim

    def _other_symptoms(self) -> float:
        """A phenomenon spelled with several symptoms fits better the more of them are said."""
        passage, wanted = self.passage, self.subject.symptoms
        next_clause = passage.clause(passage.clause(self.sighting.symptom.start)[1])
        nearby = (self.sighting.start, next_clause[1])
        said = {term for m in passage.symptoms if overlap(m.span, nearby) for term in m.terms}
        heard = max(1, sum(bool(word.terms & said) for word in wanted))
        return UNHEARD * (2 * heard - 1 - len(wanted))

    def _is_told(self) -> bool:
        stretch = (self.sighting.start, self.passage.turn(self.sighting.symptom.start)[1])
        return bool(telling_facts(self.passage, stretch, self.subject.facts))

    def _links(self) -> Iterator[Link]:
        subject = self.subject
        if self.named:
            yield Link(self.named, frozenset({subject.equipment}), subject.equipment)
        for name, words in subject.names:
            yield from (Link(self.said[w].mention, w.terms, name) for w in words if w in self.said)
        yield Link(self.sighting.symptom, self.symptom.terms, subject.phenomenon)
