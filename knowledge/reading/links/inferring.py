"""Linking a sighting whose symptom no listed word names."""

from dataclasses import replace
from functools import lru_cache

from classifiers.ranking import ClauseRanker
from knowledge.pack import Pack, Subject
from knowledge.reading.links.equipment import kinds_meant
from knowledge.reading.links.index import index_of
from knowledge.reading.links.linking import Match
from knowledge.reading.links.ranking import rank
from knowledge.reading.links.sightings import Sighting
from knowledge.reading.text.mentions import RANKER, Mention
from knowledge.reading.text.passage import Passage
from knowledge.reading.values import telling_facts, values_of
from knowledge.words.lexicon import Role, Word

LEAST_LIKENESS = 0.25
MOST_TRIED = 2


def infer(passage: Passage, sighting: Sighting) -> list[Match]:
    subjects = _on_the_part(passage, sighting)
    return _by_facts(passage, sighting, subjects) or _by_likeness(passage, sighting, subjects)


def _on_the_part(passage: Passage, sighting: Sighting) -> list[Subject]:
    """All that the standards grade on the equipment and the part that the text names."""
    named = [*sighting.equipment[-1:], *sighting.heads[:1]]
    names: list[Mention | None] = [*sighting.equipment] or [None] * bool(named)
    index, things = index_of(passage.pack), [thing.terms for thing in named]
    return [
        s for name in names for s in index.subjects(kinds_meant(passage, sighting, name), things)
    ]


def _by_facts(passage: Passage, sighting: Sighting, subjects: list[Subject]) -> list[Match]:
    """A fact can tell the defect by itself, as an oil level over the top mark does."""
    stretch = passage.turn(sighting.symptom.start)
    matches = []
    for subject in subjects:
        told = telling_facts(passage, stretch, subject.facts)
        terms = [
            t for row in subject.criteria for t in row.condition.terms if t.truth(values_of(told))
        ]
        terms = [term for term in terms if not passage.pack.cues["normal"].fullmatch(term.written)]
        if terms:
            word = Word("", Role.SYMPTOM, subject.symptoms[0].terms)
            symptom = Mention(*sighting.symptom.span, word, terms[0].fact)
            ranked = rank(passage, replace(sighting, symptom=symptom))
            matches += [m for m in ranked if m.subject is subject and m.is_placed]
    return sorted(matches, key=lambda match: -match.score)


def _by_likeness(passage: Passage, sighting: Sighting, subjects: list[Subject]) -> list[Match]:
    """The symptom, of those that the part can have, whose known wordings this one is most like."""
    is_beside_a_part = sighting.head and (
        passage.is_part(sighting.head) or not any(map(passage.is_part, passage.things))
    )
    if not subjects or sighting.symptom.terms or passage.denied or not is_beside_a_part:
        return []
    ranker, start = _ranker(passage.pack), sighting.symptom.start
    wordings = [
        passage.unread(c) for c in passage.clauses if c[1] > start and not passage.is_reassuring(c)
    ]
    likeness = ranker.scores(wordings[:2] or [""]).max(axis=0)
    likeliest = (-likeness).argsort(kind="stable")[:MOST_TRIED]
    terms = [ranker.ids[best] for best in likeliest if likeness[best] >= LEAST_LIKENESS]
    if passage.has_loose_negation(passage.clause(start)):  # a thing that does not do something
        terms.append(passage.pack.content["symptoms"]["not_working"])
    for term in terms:
        word = Word("", Role.SYMPTOM, frozenset({term}))
        symptom = Mention(*sighting.symptom.span, word, found_by=RANKER)
        ranked = rank(passage, replace(sighting, symptom=symptom))
        if matches := [m for m in ranked if m.is_placed and m.subject.part and not m.is_guess] or [
            m for m in ranked if m.is_placed and m.is_exact
        ]:
            return matches
    return []


@lru_cache(maxsize=2)
def _ranker(pack: Pack) -> ClauseRanker:
    lexicon = pack.lexicon
    symptoms = {t for w in lexicon.words.values() if w.role is Role.SYMPTOM for t in w.terms}
    return ClauseRanker({term: [term, *lexicon.aliases[term]] for term in sorted(symptoms)})
