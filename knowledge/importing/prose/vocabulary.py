"""How standards word a pack's facts, and which of them a row's place and phenomenon make likely."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from classifiers.text import normalise
from knowledge.conditions import NO, YES, Term, parse_term
from knowledge.facts import Fact
from knowledge.importing.prose.figures import OPPOSITE, Figures
from knowledge.importing.prose.language import (
    NOT,
    NUMERALS,
    pattern,
    plain,
    spelled,
    without_filler,
)
from knowledge.importing.prose.parsed import Setting
from knowledge.pack import DEFECT, Pack, Subject
from knowledge.words.lexicon import Role, listed

SAME_PART = 3  # the highest likelihood
COMMON = 12  # uses of a fact
HAVING = "有"  # 有备用 is denied as 无备用


@dataclass(frozen=True, eq=False)
class Phrase:
    """Wording for a measurement, or for a whole term. Its characters may come in any order."""

    fact: Fact
    term: Term | None
    text: str
    is_bare: bool = False  # a value without its fact's name

    @property
    def letters(self) -> str:
        return self.text.replace(NOT, "")


class Vocabulary:
    def __init__(self, pack: Pack) -> None:
        self.pack, self.figures = pack, Figures(pack)
        self.uses = Counter(t.fact for row in pack.criteria.values() for t in row.condition.terms)
        terms = (term for row in pack.criteria.values() for term in row.condition.terms)
        self.signed = {term.fact for term in terms if (term.number or 0) < 0}
        phrases = [phrase for phrase in self._phrases() if phrase.letters]
        spread = Counter(letter for phrase in phrases for letter in set(phrase.letters))
        self._by_letter = defaultdict(list)
        self.letters: dict[object, set[str]] = defaultdict(set)
        for phrase in phrases:
            rarest = min(phrase.letters, key=spread.__getitem__)
            self._by_letter[rarest].append((Counter(phrase.letters).items(), phrase))
            self.letters[phrase.term or phrase.fact.name].update(phrase.letters)
        for name, words in pack.content.get("wordings", {}).get("beside", {}).items():
            self.letters[name].update(spelled(words).replace(NOT, ""))
        self.values = {
            normalise(name if value == YES else value).text
            for name, fact in pack.facts.items()
            for value in fact.values
        }
        self.qualifiers = set(listed(pack.content.get("wordings", {}).get("qualifiers", "")))
        self.showing: dict[str, list[Subject]] = defaultdict(list)
        for subject in pack.subjects:
            if subject.kind == DEFECT and subject.facts:
                for term in {term for word in subject.symptoms for term in word.terms}:
                    self.showing[term].append(subject)
        self.graded = {equipment for _, equipment in pack.subjects_of}

    def phrases_in(self, text: str) -> Iterator[Phrase]:
        held = Counter(text)
        for letter in held:
            for needed, phrase in self._by_letter.get(letter, ()):
                if all(held[one] >= count for one, count in needed):
                    yield phrase

    def _phrases(self) -> Iterator[Phrase]:
        facts = self.pack.facts
        for name, fact in facts.items():
            if fact.only_asked or not self.uses[name]:
                continue
            if fact.measure:
                for text in dict.fromkeys([name, pattern("in_a_share").sub("", name)]):
                    yield Phrase(fact, None, spelled(text))
            elif fact.is_yes_no:
                yield Phrase(fact, Term(name, "=", YES), spelled(name).removeprefix(HAVING))
            for value in [] if fact.is_yes_no else fact.values:
                yield Phrase(fact, Term(name, "=", value), spelled(name + value))
                yield Phrase(fact, Term(name, "=", value), spelled(value), is_bare=True)
        for key, words in self.pack.content.get("wordings", {}).get("phrases", {}).items():
            if self.uses[name := key.split()[0]]:
                term = Term(name, "=", YES) if facts[name].is_yes_no else None
                term = parse_term(key, self.pack.units) if key != name else term
                yield from (Phrase(facts[name], term, spelled(word)) for word in listed(words))


@lru_cache(maxsize=2)
def vocabulary_of(pack: Pack) -> Vocabulary:
    return Vocabulary(pack)


class Residue(NamedTuple):
    """Plain text without filler, and without what only repeats the row's own names."""

    strict: str
    lenient: str  # without the names of other things as well


class Scene:
    """The vocabulary as one row sees it."""

    def __init__(self, vocabulary: Vocabulary, setting: Setting) -> None:
        self.vocabulary, self.setting, self.pack = vocabulary, setting, vocabulary.pack
        lexicon, kinds = self.pack.lexicon, setting.equipment.split(";")
        self.is_new_trade = bool(setting.equipment) and vocabulary.graded.isdisjoint(kinds)
        self._names = [normalise(name).text for name in setting if name]
        found = [word for name in self._names for _, _, word in lexicon.find(name)]
        self._terms = frozenset(term for word in found for term in word.terms) | set(kinds)
        # 1: it grades this symptom somewhere. 2: on this equipment. 3: on this very part.
        self.likelihood: Counter[str] = Counter()
        symptoms = [t for w in lexicon.spell(setting.phenomenon, Role.SYMPTOM) for t in w.terms]
        for subject in (s for term in symptoms for s in vocabulary.showing.get(term, ())):
            is_alike = subject.equipment in kinds and all(
                word.terms & (self._terms | lexicon.minor) for word in subject.phenomenon_things
            )
            nearness = 1 + is_alike + (is_alike and subject.place[1:] == setting[1:3])
            for name in subject.facts:
                self.likelihood[name] = max(self.likelihood[name], nearness)
        self.is_familiar = max(self.likelihood.values(), default=0) > 1
        self.residue = lru_cache(maxsize=None)(self._residue)

    def names(self, word: str) -> bool:
        return any(word in name for name in self._names)

    def expects(self, name: str) -> bool:
        """Whether a fact needs little wording: it suits the row, or very many rows."""
        is_setting = name in self.pack.facts and self.pack.facts[name].context
        return (
            self.likelihood[name] > self.is_familiar
            or is_setting
            or self.vocabulary.uses[name] >= COMMON
        )

    def has_own_symptom(self, text: str) -> bool:
        return bool(self.setting.phenomenon) and normalise(self.setting.phenomenon).text in text

    def tells_of_a_symptom(self, text: str) -> bool:
        return self.has_own_symptom(text) or bool(self.pack.lexicon.spell(text, Role.SYMPTOM))

    def _residue(self, text: str) -> Residue:
        own, values = self._in_names(text), self.vocabulary.values
        others: set[int] = set()
        for start, end, word in self.pack.lexicon.find(text):
            written = text[start:end]
            if written in values or written in self.vocabulary.qualifiers:
                is_narrower = word.role is Role.SYMPTOM and written not in word.terms
                own -= set(range(start, end)) if is_narrower and written in values else set()
                continue
            is_any = word.role is Role.SYMPTOM and not self._names and NOT not in plain(written)
            if is_any or (
                word.role is not Role.NOISE and self.pack.lexicon.fit(word.terms, self._terms)
            ):
                is_past = word.role is Role.SYMPTOM and pattern("once").match(text, end)
                own.update(range(start, end + bool(is_past)))
            elif word.role is Role.THING and NOT not in plain(written):
                others.update(range(start, end))

        def without(places: set[int]) -> str:
            kept = "".join(" " if at in places else letter for at, letter in enumerate(text))
            return without_filler(plain(kept)).translate(NUMERALS)

        return Residue(without(own), without(own | others))

    def _in_names(self, text: str) -> set[int]:
        pairs = (at for at in range(len(text) - 1) if re.fullmatch(r"\w\w", text[at : at + 2]))
        starts = [at for at in pairs if self.names(text[at : at + 2])]
        # 指示不正确 does not excuse the negation in 指示不变.
        return {*starts, *(at + 1 for at in starts if plain(text[at + 1]) != NOT)}


def negated(term: Term) -> Term:
    if term.written in (YES, NO):
        return Term(term.fact, "=", NO if term.written == YES else YES)
    return replace(term, op=OPPOSITE[term.op])
