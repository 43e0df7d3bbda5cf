"""Ranking the subjects of the standards against one sighting."""

from dataclasses import dataclass

from knowledge.lexicon import Word
from knowledge.pack import Subject
from knowledge.reading.equipment import kinds_meant
from knowledge.reading.passage import Mention, Passage, overlap
from knowledge.reading.sightings import BACKGROUND, Sighting

TIE = 0.2  # scores closer than this cannot be told apart
MINOR = 0.4  # what a small piece is worth beside a part


@dataclass(frozen=True)
class Link:
    """A mention, and the word that it matched in one of a subject's names."""

    mention: Mention
    wanted: frozenset[str]
    name: str


@dataclass(frozen=True)
class Match:
    subject: Subject
    links: tuple[Link, ...]
    score: float = 0.0
    is_guess: bool = False  # the text does not name this part


def rank(passage: Passage, sighting: Sighting) -> list[Match]:
    """The subjects that can account for a sighting, the best first."""
    matches = []
    for mention in [*sighting.equipment] or [None]:
        for kind, fit in kinds_meant(passage, sighting, mention).items():
            for subject in passage.pack.subjects_of[kind]:
                if match := _match(passage, sighting, subject, mention, fit):
                    matches.append(match)
    best_of = {m.subject.criteria: m for m in sorted(matches[::-1], key=lambda m: m.score)}
    return sorted(best_of.values(), key=lambda m: (-m.score, m.subject.criteria[0].id))


def explains(passage: Passage, subject: Subject, thing: Mention) -> bool:
    lexicon = passage.pack.lexicon
    places = subject.things if subject.component else subject.things | lexicon.whole
    return subject.equipment in thing.terms or bool(lexicon.fit(thing.terms, places))


def _match(
    passage: Passage, sighting: Sighting, subject: Subject, named: Mention | None, score: float
) -> Match | None:
    lexicon = passage.pack.lexicon
    symptom = max(subject.symptoms, key=lambda w: lexicon.fit(sighting.symptom.terms, w.terms))
    symptom_fit = lexicon.fit(sighting.symptom.terms, symptom.terms)
    must_explain = [*sighting.equipment[-1:], *filter(None, [sighting.head])]
    if not symptom_fit or not all(explains(passage, subject, thing) for thing in must_explain):
        return None

    def terms_of(thing: Mention) -> frozenset[str]:
        is_whole = subject.equipment in thing.terms
        return thing.terms - lexicon.equipment if is_whole else thing.terms

    def best_for(word: Word) -> tuple[float, Mention | None]:
        fits = [(lexicon.fit(terms_of(m), word.terms), w, m) for m, w in sighting.things.items()]
        fit, weight, mention = max(fits, key=lambda e: e[0] * e[1], default=(0.0, 0.0, None))
        if mention:
            gain = fit * weight * (1 if passage.is_major(mention) else MINOR)
            gains[mention] = max(gain, gains.get(mention, 0))
        return fit, mention

    gains: dict[Mention, float] = {}
    links = [Link(named, frozenset({subject.equipment}), subject.equipment)] if named else []
    fits: dict[Word, float] = {}
    for name, words in (
        (subject.component, subject.component_words),
        (subject.part, subject.part_words),
        (subject.phenomenon, subject.phenomenon_things),
    ):
        for word in words:
            fits[word], mention = best_for(word)
            if fits[word] and mention:
                links.append(Link(mention, word.terms, name))
    links.append(Link(sighting.symptom, symptom.terms, subject.phenomenon))

    def is_unsaid(word: Word) -> bool:
        is_implicit = word.terms & lexicon.whole or subject.equipment in word.terms
        return not fits[word] and not is_implicit

    is_spelled = all(fits[w] or w.terms <= lexicon.minor for w in subject.phenomenon_things)
    if not is_spelled and sighting.symptom.fact not in subject.facts:
        return None
    place = subject.part_words or subject.component_words
    telling = [w for w in place if not w.terms & lexicon.named_only] or place
    is_placed = not all(map(is_unsaid, telling)) or not place
    is_placed = is_placed or any(fits[word] for word in subject.phenomenon_things)
    if not named and not any(fit and not word.terms <= lexicon.minor for word, fit in fits.items()):
        return None

    strays = [
        thing
        for thing in sighting.own_things
        if passage.is_part(thing) and not explains(passage, subject, thing)
    ]
    unsaid = [word for word in fits if is_unsaid(word)]
    score += 3 * symptom_fit + sum(gains.values()) + _other_symptoms(passage, sighting, subject)
    score -= (
        0.5 * len(strays)
        + (not is_placed)
        + 0.25 * any(fits[w] < 1 and (fits[w] or w in unsaid) for w in telling)
        + 0.25 * bool(unsaid)
    )
    score += 0.5 * (named in sighting.equipment[:-1])  # it accounts for both names
    score -= any(word.terms & lexicon.named_only for word in unsaid)

    if is_placed:
        is_guess = bool(strays) and all(0 < fits[word] < 1 for word in place) and bool(place)
    else:
        is_guess = symptom_fit < 1 or bool(symptom.terms & lexicon.anywhere)
    return Match(subject, tuple(links), score, is_guess)


def _other_symptoms(passage: Passage, sighting: Sighting, subject: Subject) -> float:
    """A phenomenon spelled with several symptoms fits better the more of them are said."""
    nearby = (sighting.start, passage.clause(passage.clause(sighting.symptom.start)[1])[1])
    said = {t for m in passage.symptoms if overlap(m.span, nearby) for t in m.terms}
    heard = sum(bool(word.terms & said) for word in subject.symptoms)
    return max(0, heard - 1) - BACKGROUND * (len(subject.symptoms) - max(1, heard))
