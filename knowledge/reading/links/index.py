"""A pack's defect subjects by their words, so that a larger pack makes no reply slower."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from knowledge.pack import Pack, Subject
from knowledge.reading.links.linking import places_of

Kind = tuple[str, str]  # standard, equipment
Terms = frozenset[str]


class SubjectIndex:
    def __init__(self, pack: Pack) -> None:
        self._lexicon = pack.lexicon
        self._subjects = [subject for group in pack.subjects_of.values() for subject in group]
        self._places = {kind: place for place, kind in enumerate(pack.subjects_of)}
        self._kinds: dict[str, list[Kind]] = defaultdict(list)
        for kind in pack.subjects_of:
            self._kinds[kind[1]].append(kind)
        self._on: dict[str, set[int]] = defaultdict(set)
        self._at: dict[str, set[int]] = defaultdict(set)
        self._with: dict[str, set[int]] = defaultdict(set)
        for number, subject in enumerate(self._subjects):
            self._on[subject.equipment].add(number)
            for term in places_of(pack.lexicon, subject):
                self._at[term].add(number)
            for term in (term for word in subject.symptoms for term in word.terms):
                self._with[term].add(number)
        self._explaining = lru_cache(maxsize=4096)(self._find_explaining)
        self._showing = lru_cache(maxsize=4096)(self._find_showing)

    def kinds(self, terms: Terms) -> list[Kind]:
        return sorted(
            (k for t in terms for k in self._kinds.get(t, ())), key=self._places.__getitem__
        )

    def subjects(
        self, kinds: Collection[Kind], things: Iterable[Terms], symptom: Terms | None = None
    ) -> list[Subject]:
        """Of the kinds, those that explain each thing and can show the symptom, in order."""
        wanted = [self._explaining(terms) for terms in things]
        wanted += [] if symptom is None else [self._showing(symptom)]
        found = set.intersection(*sorted(wanted, key=len)) if wanted else set()
        subjects = (self._subjects[number] for number in sorted(found))
        return [subject for subject in subjects if (subject.standard, subject.equipment) in kinds]

    def naming(self, symptom: Terms) -> list[Subject]:
        """Those whose phenomenon is spelled with one of these very terms."""
        return [self._subjects[number] for number in _any_of(self._with, symptom)]

    def _find_explaining(self, terms: Terms) -> set[int]:
        return _any_of(self._on, terms) | _any_of(self._at, terms | self._lexicon.close_to(terms))

    def _find_showing(self, terms: Terms) -> set[int]:
        return _any_of(self._with, terms | self._lexicon.close_to(terms))


@lru_cache(maxsize=4)
def index_of(pack: Pack) -> SubjectIndex:
    return SubjectIndex(pack)


def _any_of(subjects: Mapping[str, set[int]], terms: Terms) -> set[int]:
    return set().union(*(subjects.get(term, ()) for term in terms))
