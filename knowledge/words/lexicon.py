"""A pack's words: the terms, their aliases, and what each also counts as."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from itertools import product
from typing import Any

from classifiers.text import Dictionary, normalise
from knowledge.conditions import PackError
from knowledge.words.patterns import compile_loosely

CLOSE = 0.7  # how well a word fits a term that it only counts as


class Role(Enum):
    THING = "thing"
    SYMPTOM = "symptom"
    WORK = "work"
    NOISE = "noise"


@dataclass(frozen=True)
class Word:
    spelling: str
    role: Role
    terms: frozenset[str]


def listed(words: str) -> list[str]:
    """The words in a line of a pack, where 关{不上|不了} stands for 关不上 and 关不了."""
    choices = ([piece.split("|") for piece in re.split("[{}]", word)] for word in words.split())
    return ["".join(pieces) for word in choices for pieces in product(*word)]


class Lexicon:
    def __init__(self, content: Mapping[str, Any], places: set[str], phenomena: set[str]) -> None:
        things, symptoms, jobs = content["things"], content["symptoms"], content["jobs"]
        self.words: dict[str, Word] = {}
        self.aliases: dict[str, list[str]] = defaultdict(list)
        self._add(Role.THING, {k: v.get("aliases", "") for k, v in content["equipment"].items()})
        self._add(Role.THING, things["aliases"])
        self._add(Role.THING, jobs["objects"])
        self._add(Role.SYMPTOM, symptoms["aliases"])
        self._add(Role.WORK, jobs["works"])
        self._add(Role.NOISE, dict.fromkeys(listed(content["language"]["noise"]), ""))
        self._index()
        self._respelled: Mapping[str, str] = symptoms["spelled_as"]

        # A name that the listed words cannot spell becomes a word itself.
        for role, names in ((Role.THING, places), (Role.SYMPTOM, phenomena)):
            self._add(role, {name: "" for name in sorted(names) if not self.spell(name, role)})
        self._index()

        self.counts_as = {
            term: frozenset(listed(others))
            for term, others in (things["counts_as"] | symptoms["counts_as"]).items()
        }
        self._close: dict[frozenset[str], frozenset[str]] = {}
        self.patterns = {term: compile_loosely(text) for term, text in symptoms["patterns"].items()}
        self.equipment = frozenset(content["equipment"])
        self.short_names = {k: v["short"] for k, v in content["equipment"].items() if "short" in v}
        self.rooms = frozenset(k for k, v in content["equipment"].items() if v.get("room"))
        self.job_objects = frozenset(jobs["objects"])
        self.minor = frozenset(listed(things["minor"]))
        self.whole = frozenset(listed(things["whole"]))
        self.everyday = frozenset(listed(things["everyday"]))
        self.apart = frozenset(listed(things["apart"]))
        self.asides = frozenset(listed(things["asides"]))
        self.named_only = frozenset(listed(things["named_only"]))
        self.weak = frozenset(listed(symptoms["weak"]))
        self.effects = frozenset(listed(symptoms["effects"]))
        self.grave = frozenset(listed(symptoms["grave"]))
        self.anywhere = frozenset(listed(symptoms["anywhere"]))
        self.monitored = frozenset(listed(symptoms["monitored"]))
        self.urgent = frozenset(listed(symptoms["urgent"]))

    def find(self, text: str) -> list[tuple[int, int, Word]]:
        return self._cover(text)

    def spell(self, name: str, role: Role) -> tuple[Word, ...]:
        """The words of one role in a name from the standard."""
        found = self.find(normalise(self._respelled.get(name, name)).text)
        return tuple(word for _, _, word in found if word.role is role)

    def fit(self, said: frozenset[str], wanted: frozenset[str]) -> float:
        """1 where a term is the wanted one, less where it only counts as it, otherwise 0."""
        if not wanted.isdisjoint(said):
            return 1.0
        return CLOSE * (not wanted.isdisjoint(self.close_to(said)))

    def _index(self) -> None:
        """A text is searched several times as it is read, and a name for each row that has it."""
        self._cover = lru_cache(maxsize=1024)(Dictionary(self.words).cover)

    def close_to(self, terms: frozenset[str]) -> frozenset[str]:
        if terms not in self._close:
            self._close[terms] = frozenset().union(
                *(self.counts_as.get(term, ()) for term in terms)
            )
        return self._close[terms]

    def _add(self, role: Role, aliases: Mapping[str, str]) -> None:
        for term, spellings in aliases.items():
            for spelling in [term, *listed(spellings)]:
                key = normalise(spelling).text
                known = self.words.get(key, Word(spelling, role, frozenset()))
                if known.role is not role:
                    raise PackError(f"{spelling} is both a {known.role.value} and a {role.value}.")
                self.words[key] = Word(known.spelling, role, known.terms | {term})
                if spelling != term:
                    self.aliases[term].append(known.spelling)
