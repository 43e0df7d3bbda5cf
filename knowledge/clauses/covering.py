"""Whether clauses without levels answer a topic, or are only worth reading beside its answer."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from classifiers.text import normalise
from classifiers.words import STOP_WORDS, stem, units
from knowledge.clauses.library import Library, Offer, as_read, pieces
from knowledge.pack import DEFECT, JOB
from knowledge.reading.judgement import Judgement
from knowledge.reading.text.mentions import Mention, Span
from knowledge.reading.topic import Topic
from knowledge.suggesting import suggest
from knowledge.words.lexicon import Role

OFFERED = 3
CLOSE, WORTH_READING = 0.17, 0.15  # likeness
# Weights in the log odds that a text is a note under these clauses, and not other talk.
SIGNS = {
    "likeness": 4.3,
    "familiar words": 8.0,
    "hazard": 4.0,
    "lapse": 3.0,
    "negation": 1.4,
    "symptom": 2.1,
    "thing": 3.0,
    "off topic": -2.5,
    "prior": 1.5,
}


@dataclass(frozen=True)
class Cover:
    topic: Topic
    nearest: list[Offer]

    @classmethod
    def of(cls, library: Library, topic: Topic) -> "Cover":
        return cls(topic, library.nearest(topic.text))

    @property
    def offers(self) -> list[Offer]:
        return self.nearest[:OFFERED]

    @cached_property
    def answers(self) -> bool:
        """Whether the clauses are what the first finding rests on."""
        if not self.offers or self._is_graded or not self._may_report_a_fault:
            return False
        if not self.topic.passage.has("hazard") and (not self.shared or self._is_the_grids):
            return False
        return sum(SIGNS[name] * sign for name, sign in self._signs.items()) > 0

    @cached_property
    def stands_alone(self) -> bool:
        """Whether the graded standards have nothing to add: no criterion, and no worry."""
        judgements = self.topic.judgements
        return self.answers and not any(j.verdict.possible or self._may_harm(j) for j in judgements)

    @property
    def is_alarming(self) -> bool:
        return any(map(self.topic.passage.has, ("alarm", "unease")))

    @property
    def reading(self) -> list[Offer]:
        close = [offer for offer in self.offers if offer.likeness >= WORTH_READING]
        return close if close and not self.answers and self.shared else []

    @cached_property
    def shared(self) -> list[Span]:
        """The stretches of the messages that the offered clauses have too."""
        said, spans = normalise(self.topic.text), list[Span]()
        for (start, end), piece in pieces(said.text):
            if any(piece in as_read(offer.wording).pieces for offer in self.offers):
                if spans and start < spans[-1][1]:
                    start = spans.pop()[0]
                spans.append((start, end))
        return [said.source_span(*span) for span in spans]

    @cached_property
    def _offered(self) -> str:
        return "\n".join(as_read(offer.wording).text for offer in self.offers)

    @property
    def _likeness(self) -> float:
        return max(offer.likeness for offer in self.offers)

    @property
    def _signs(self) -> dict[str, float]:
        passage, words = self.topic.passage, set(map(stem, units(self.topic.text))) - STOP_WORDS
        # Filed notes hold everyday words too, so a word that only they have counts for half.
        strange = sum(
            len(words.difference(*(as_read(text).words for text in texts)))
            for texts in ([o.own for o in self.nearest], [o.wording for o in self.nearest])
        )
        return {
            "likeness": math.log(self._likeness + 0.01),
            "familiar words": 1 - strange / (2 * len(words) or 1),
            **{cue: passage.has(cue) for cue in ("hazard", "lapse", "negation")},
            "symptom": any(not mention.is_faint for mention in passage.symptoms),
            "thing": any(mention.end - mention.start > 1 for mention in passage.things),
            "off topic": any(
                found[0] not in self._offered
                for cue in ("off_topic", "private")
                for found in passage.pack.cues[cue].finditer(passage.text)
            ),
            "prior": 1,
        }

    @cached_property
    def _is_placed(self) -> bool:
        """Whether it says where in the grid it is."""
        passage, judgements = self.topic.passage, self.topic.judgements
        is_listed = any(judgement.listed and judgement.listed.asset for judgement in judgements)
        return is_listed or bool(passage.voltages) or passage.has("site")

    @property
    def _is_the_grids(self) -> bool:
        """Whether the grid's words in it are ones that the clauses do not have."""
        passage, shared = self.topic.passage, _positions(self.shared)
        own = [thing for thing in passage.things if not self._is_ordinary(thing, named=False)]
        is_foreign = self._is_placed or bool(own and shared.isdisjoint(self._places(own)))
        return is_foreign and self._likeness < CLOSE

    @property
    def _is_graded(self) -> bool:
        """A criterion may only have been guessed at, from a word such as "passage" or "sign"."""
        passage, judgements = self.topic.passage, self.topic.judgements
        if any(j.finding.kind == JOB and self._may_harm(j) for j in judgements):
            return True
        covered = [j for j in judgements if j.verdict.possible]
        matches = [match for j in covered for match in [j.match, *j.candidates] if match]
        if not matches:
            return False
        is_everyday = passage.pack.cues["everyday"].fullmatch
        named = {
            term
            for m in passage.equipment
            if m.end - m.start > 1 and not is_everyday(m.word.spelling)
            for term in m.terms
        }
        if self._is_placed or any(match.subject.equipment in named for match in matches):
            return True
        lowest = passage.pack.scales[DEFECT].levels[:1]
        if self._likeness >= CLOSE and all(j.verdict.possible == lowest for j in covered):
            return False
        words = [link.mention for match in matches for link in match.links]
        return len(_positions(self.shared) - self._places(words)) < 2

    @property
    def _may_report_a_fault(self) -> bool:
        passage = self.topic.passage
        is_cleared = passage.has("no_hazard")
        if passage.has("hazard") and not is_cleared:
            return True
        if passage.has("conversation"):
            return False
        is_denied = any(mention.word.role is Role.SYMPTOM for mention in passage.denied)
        is_fine = passage.has("normal") and not passage.has("negation") and not passage.symptoms
        is_faulted = self.topic.judgements or passage.has("lapse") or passage.has("contrast")
        return bool(is_faulted) or not (is_cleared or is_denied or is_fine)

    def _may_harm(self, judgement: Judgement) -> bool:
        """Whether what no criterion covers could still be a dangerous defect of the grid."""
        passage = self.topic.passage
        is_grave = passage.pack.scales[judgement.finding.kind].escalates
        is_urgent = judgement.finding.kind == DEFECT and is_grave(suggest(self.topic, judgement))
        if self._is_placed or is_urgent or self.is_alarming or passage.has("grid"):
            return True
        if judgement.question and _positions(self.shared) <= self._places(passage.symptoms):
            return True  # a bare symptom may be on anything
        return not all(self._is_ordinary(thing, named=True) for thing in passage.things)

    def _is_ordinary(self, thing: Mention, named: bool) -> bool:
        """Something that any building has. With `named`, equipment must be in the clauses too."""
        pack = self.topic.pack
        if thing.terms <= set(pack.about.get("ancillary", ())):
            return not named or thing.word.spelling in self._offered
        return thing.terms <= pack.lexicon.everyday | pack.lexicon.minor

    def _places(self, mentions: list[Mention]) -> set[int]:
        in_source = self.topic.passage.normalised.source_span
        return _positions(in_source(*mention.span) for mention in mentions if mention.word.spelling)


def _positions(spans: Iterable[Span]) -> set[int]:
    return {position for span in spans for position in range(*span)}
