"""Telling cheaply which texts a draft could bear on, since reading every one again is slow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from classifiers.text import Dictionary, normalise
from knowledge.editing.entries import TERM_GROUPS, differences
from knowledge.pack import DEFECT, TABLES, Pack, Subject
from knowledge.words.lexicon import Role

# Any other entry, such as a cue or a unit, may change how any text is read.
CONFINED = [
    *((name,) for name in (*TABLES, "equipment", "defect_types", "english_names", "phrasings")),
    *TERM_GROUPS,
    ("things", "counts_as"),
    ("facts", "facts"),
]


class Reach:
    def __init__(self, old: Pack, new: Pack) -> None:
        self._old, self._new = old, new
        addresses = [edit.address for edit in differences(old.content, new.content)]
        facts = _unlike(old.facts, new.facts)
        self.is_everything = any(
            all(address[: len(start)] != start for start in CONFINED) for address in addresses
        ) or any(
            fact.is_helper or fact.context or fact.signals
            for pack in (old, new)
            for fact in map(pack.facts.get, facts)
            if fact
        )
        self._words = Dictionary(dict.fromkeys(_unlike(old.lexicon.words, new.lexicon.words), True))
        self._terms = _unlike(old.lexicon.counts_as, new.lexicon.counts_as)
        self._terms |= {a[1] for a in addresses if a[0] == "equipment" and a[2:3] != ("aliases",)}
        self._hosts: dict[str, set[str]] = defaultdict(set)  # by symptom, the equipment
        for pack, subject in _changed_subjects(old, new, facts):
            for symptom in _symptoms(pack, subject):
                self._hosts[symptom].add(subject.equipment)
        self._all_hosts = set().union(*self._hosts.values())
        self._equipment = old.lexicon.equipment | old.lexicon.job_objects
        self._spelled = cache(self._found_in)

    def touches(self, text: str, marked: Iterable[str]) -> bool:
        """`marked` are the terms that its reply marked, which undo typos and English."""
        if self.is_everything:
            return True
        normalised = normalise(text).text
        if self._words.cover(normalised):
            return True
        symptoms, things = set(), set()
        for role, term in self._found_in(normalised, True).union(*map(self._spelled, marked)):
            (things if role is Role.THING else symptoms).add(term)
        if not self._terms.isdisjoint(things | symptoms):
            return True
        hosts = (
            set().union(*(self._hosts.get(s, ()) for s in symptoms))
            if symptoms
            else self._all_hosts
        )
        named = things & self._equipment
        return bool(hosts) and (not named or "" in hosts or not hosts.isdisjoint(named))

    def _found_in(self, text: str, is_normalised: bool = False) -> set[tuple[Role, str]]:
        words = self._new.lexicon.find(text if is_normalised else normalise(text).text)
        return {(w.role, term) for *_, w in words if w.role is not Role.NOISE for term in w.terms}


def _unlike(old: Mapping[str, object], new: Mapping[str, object]) -> set[str]:
    return {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}


def _changed_subjects(old: Pack, new: Pack, facts: set[str]) -> Iterator[tuple[Pack, Subject]]:
    def gist(subject: Subject) -> object:
        rows = tuple((row.id, row.condition, row.level) for row in subject.criteria)
        return subject.standard, subject.equipment, *subject.names, subject.symptoms, rows

    for pack, other in (old, new), (new, old):
        kept = set(map(gist, other.subjects))
        yield from ((pack, s) for s in pack.subjects if gist(s) not in kept or s.facts & facts)


def _symptoms(pack: Pack, subject: Subject) -> set[str]:
    """The terms that lead to it: its own, and those that count as them."""
    if subject.kind != DEFECT:
        return {subject.phenomenon}
    own = {term for word in subject.symptoms for term in word.terms}
    return own | {term for term, wider in pack.lexicon.counts_as.items() if wider & own}
