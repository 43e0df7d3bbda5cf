"""A table's names in the pack's terms, with new terms for what the pack cannot spell."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from classifiers.text import normalise
from knowledge.importing.additions import Additions, extended
from knowledge.importing.lines import is_a
from knowledge.importing.words import words_in
from knowledge.pack import Pack
from knowledge.words.lexicon import Role

LEAST_NAME = 2  # characters; one alone is a piece of too many everyday words


class Named(NamedTuple):
    name: str
    needs: Additions


class Namer:
    def __init__(self, pack: Pack) -> None:
        self.pack, self.lexicon = pack, pack.lexicon
        self._claimed: dict[str, Role] = {}
        self._graded = {equipment for _, equipment in pack.subjects_of}
        self._names = {name for subject in pack.subjects for name, _ in subject.names}
        # A table repeats its names on every row.
        self.equipment, self.place = cache(self._equipment), cache(self._place)
        self.phenomenon = cache(self._phenomenon)

    def claim(self, name: str, role: Role) -> str:
        """The name, with an ending if it is a word in another role."""
        key = normalise(name).text
        known = self.lexicon.words.get(key)
        if (known.role if known else self._claimed.setdefault(key, role)) is role:
            return name
        return self.claim(name + words_in("layout")["endings"][role.value], role)

    def _equipment(self, group: str, kind: str) -> Named:
        """`kind` is one sort of what `group` names, and either may be empty."""
        if kind and group and re.search(f"({words_in('layout')['adjective']})$", kind.lower()):
            kind = kind if self._kinds(kind) else kind + group
        names = [name for name in re.split("[、;；/]", kind or group) if name.strip()]
        named = [self._one_kind(group, name.strip()) for name in names or [kind or group]]
        return Named(";".join(n.name for n in named), extended({}, *(n.needs for n in named)))

    def _one_kind(self, group: str, name: str) -> Named:
        if kinds := self._kinds(name) or (self._kinds(name + group) if name != group else []):
            return Named(";".join(kinds), {})
        name = self.claim(name, Role.THING)
        profile = {}
        if group != name and group.isalnum() and self.claim(group, Role.THING) == group:
            profile["aliases"] = group
            if self._kinds(group):  # its namesakes are meant unless it is told from them
                profile["needs"] = re.escape(normalise(name.removesuffix(group)).text)
        if bare := self._bare(name):
            profile["aliases"] = " ".join(
                dict.fromkeys([*profile.get("aliases", "").split(), bare])
            )
        return Named(name, {"equipment": {name: profile}})

    def _bare(self, name: str) -> str:
        """What people say for 移动式融冰车, unless the pack has a use for that word."""
        bare = re.split(words_in("layout")["adjective"], name.lower())[-1]
        is_new = bare != name.lower() and normalise(bare).text not in self.lexicon.words
        is_word = bare.isalnum() and len(bare) > LEAST_NAME
        return (
            bare
            if is_word and is_new and not self._kinds(bare) and self.claim(bare, Role.THING) == bare
            else ""
        )

    def _kinds(self, name: str) -> list[str]:
        """The pack's kinds of equipment that a name means, as 油浸式变压器 means 油浸变压器."""
        if name in self.lexicon.equipment:
            return [name]
        text = normalise(name).text
        for start, end, word in reversed(self.lexicon.find(text)):
            if not word.terms <= self._graded:
                continue
            rest = text[:start] + text[end:]
            profiles = self.pack.content["equipment"]
            return [
                kind
                for kind in sorted(word.terms)
                if is_a("nothing", _without(profiles[kind], rest))
            ]
        return []

    def _place(self, name: str) -> Named:
        if not name or (name in self._names and self.lexicon.spell(name, Role.THING)):
            return Named(name, {})
        pieces = [self._thing(piece) for piece in name.split(";") if piece]
        return Named(";".join(p.name for p in pieces), extended({}, *(p.needs for p in pieces)))

    def _thing(self, name: str) -> Named:
        name = self.claim(name, Role.THING)
        things, runs = self.lexicon.spell(name, Role.THING), list(self._unspelled(name))
        is_odd = self.lexicon.spell(name, Role.SYMPTOM) or any(len(r) < LEAST_NAME for r, _ in runs)
        if things and not is_odd:
            return Named(name, self._terms(Role.THING, [run for run, _ in runs]))
        needs = self._terms(Role.THING, [name])
        if things:  # the new word hides those inside it, so it must count as them
            inner = " ".join(sorted(term for word in things for term in word.terms))
            needs = extended(needs, {"things": {"counts_as": {name: inner}}})
        return Named(name, needs)

    def _phenomenon(self, name: str, place: str) -> Named:
        """Unknown words before the symptom name a thing. With no symptom, the last are one."""
        if name in self._names and self.lexicon.spell(name, Role.SYMPTOM):
            return Named(name, {})
        name = self.claim(name, Role.SYMPTOM)
        text = normalise(name).text
        found = self.lexicon.find(text)
        symptoms = [start for start, _, word in found if word.role is Role.SYMPTOM]
        runs = [(run, at) for run, at in self._unspelled(name) if len(run) >= LEAST_NAME]
        if symptoms:
            before = [run for run, at in runs if at < symptoms[0] and run not in place]
            return Named(name, self._terms(Role.THING, before))
        if runs and text.endswith(runs[-1][0]) and self._terms(Role.SYMPTOM, [runs[-1][0]]):
            things = self._terms(Role.THING, [run for run, _ in runs[:-1]])
            return Named(name, things | self._terms(Role.SYMPTOM, [runs[-1][0]]))
        return Named(name, self._terms(Role.SYMPTOM, [name]))

    def _unspelled(self, name: str) -> Iterator[tuple[str, int]]:
        text = normalise(name).text
        for start, end, _ in self.lexicon.find(text):
            text = text[:start] + " " * (end - start) + text[end:]
        text = re.sub(words_in("layout")["particles"], lambda m: " " * len(m[0]), text)
        return ((run[0], run.start()) for run in re.finditer(r"\S+", text))

    def _terms(self, role: Role, names: list[str]) -> Additions:
        free = {name: "" for name in names if self.claim(name, role) == name}
        return {f"{role.value}s": {"aliases": free}} if free else {}


def _without(profile: dict[str, str], qualifier: str) -> str:
    """What is left of a qualifier, past the wording that points to this kind of equipment."""
    signs = [profile[key] for key in ("needs", "signs") if key in profile]
    return re.sub("|".join([*signs, "[式型]", r"\W"]), "", qualifier)
