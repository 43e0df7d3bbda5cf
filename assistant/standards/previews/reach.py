"""Telling cheaply which texts a draft could bear on, since reading every one again is slow."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache

from assistant.replies.shape import Mark
from classifiers.text import Dictionary, normalise
from knowledge.editing.entries import TERM_GROUPS, differences
from knowledge.pack import DEFECT, TABLES, Pack, Subject
from knowledge.words.lexicon import Role

Found = frozenset[tuple[Role, str]]
# Any other entry, such as a cue or a unit, may change how any text is read.
CONFINED = [
    *((name,) for name in (*TABLES, "equipment", "defect_types", "english_names", "phrasings")),
    *TERM_GROUPS,
    ("things", "counts_as"),
    ("facts", "facts"),
]


class Reach:
    def __init__(self, old: Pack, new: Pack) -> None:
        self._new = new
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
        words = _unlike(old.lexicon.words, new.lexicon.words)
        self._words = Dictionary(dict.fromkeys(words, True)) if words else None
        self._terms = _unlike(old.lexicon.counts_as, new.lexicon.counts_as)
        self._terms |= {a[1] for a in addresses if a[0] == "equipment" and a[2:3] != ("aliases",)}
        self._subjects: dict[str, list[Subject]] = defaultdict(list)  # by symptom; "" has all
        for pack, subject in _changed_subjects(old, new, facts):
            for symptom in "", *_symptoms(pack, subject):
                self._subjects[symptom].append(subject)
        self._equipment = old.lexicon.equipment | old.lexicon.job_objects
        self._in_name = cache(lambda name: self._found_in(normalise(name).text))
        self._leads_to_a_change = lru_cache(50_000)(self._may_match)

    def touches(self, text: str, marks: Sequence[Mark]) -> bool:
        """The marks of its reply give the terms behind typos and English."""
        if self.is_everything:
            return True
        normalised = normalise(text).text
        if self._words and self._words.cover(normalised):
            return True
        marked = [mark for mark in marks if mark["role"] != "fact"]
        found = self._found_in(normalised).union(*(self._in_name(m["term"]) for m in marked))
        roles = [mark["role"] for mark in marked if mark["term"] not in self._equipment]
        return self._leads_to_a_change(found, "thing" in roles and roles.count("symptom") == 1)

    def _may_match(self, found: Found, is_placed: bool) -> bool:
        """`is_placed`: its one finding is on a part that it names, which beats any unnamed one."""
        lexicon = self._new.lexicon
        things = frozenset(term for role, term in found if role is Role.THING)
        symptoms = {term for role, term in found if role is not Role.THING}
        if not self._terms.isdisjoint(things | symptoms):
            return True
        named = things & self._equipment
        return any(
            (not named or subject.equipment in {"", *named})
            and (not is_placed or not parts or lexicon.fit(things, parts))
            for symptom in symptoms or [""]
            for subject in self._subjects.get(symptom, ())
            for parts in [subject.things - lexicon.whole]
        )

    def _found_in(self, text: str) -> Found:
        words = (word for *_, word in self._new.lexicon.find(text) if word.role is not Role.NOISE)
        return frozenset((word.role, term) for word in words for term in word.terms)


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
