"""A knowledge pack: its files, and the in-memory snapshot that grading works from."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

import yaml

from classifiers.text import normalise
from knowledge.conditions import YES, Condition, PackError, Unit, parse_term
from knowledge.english import Glossary
from knowledge.facts import define_facts
from knowledge.words.homophones import Homophones
from knowledge.words.lexicon import Lexicon, Role, Word, listed

STARTER = Path(__file__).parent / "packs" / "starter"
USUAL_ALIASES = 2  # the first listed are the commonest
MOST_PLACES = 2000  # in one row, through names joined by `;`
DEFECT, JOB, OTHER = "defect", "job", "other"
DEFECTS, JOBS, CLAUSES = "defect_grading", "job_risk", "clauses"
PLACE = ["equipment", "component", "part", "phenomenon"]
# The columns that every row has. It has any other only where that is not empty.
TABLES = {
    DEFECTS: ["id", "standard", "clause", *PLACE, "when", "grade", "attribution"],
    JOBS: ["id", "voltage", "object", "work", "condition", "level", "source"],
    CLAUSES: ["id", "standard", "clause", "section", "label", "text"],
}


@dataclass(frozen=True)
class Scale:
    levels: list[str]  # from the lowest risk to the highest
    escalate_from: str

    def rank(self, level: str | None) -> int:
        return self.levels.index(level) if level else -1

    def escalates(self, level: str | None) -> bool:
        return self.rank(level) >= self.rank(self.escalate_from)


@dataclass(frozen=True, eq=False)
class Criterion:
    """One row of a standard. For a job, the equipment is its object and the phenomenon its work."""

    id: str
    kind: str
    standard: str
    clause: str
    equipment: str
    component: str
    part: str
    phenomenon: str
    condition: Condition
    level: str
    inferred: bool = False
    wording: str = ""  # the standard's own
    verified: bool = False
    is_local: bool = False  # the site imported or edited it


@dataclass(frozen=True, eq=False)
class Subject:
    """One phenomenon on one part of one kind of equipment, with the rows that grade it."""

    kind: str
    standard: str
    equipment: str
    component: str
    part: str
    phenomenon: str
    criteria: tuple[Criterion, ...]
    component_words: tuple[Word, ...]
    part_words: tuple[Word, ...]
    phenomenon_things: tuple[Word, ...]
    symptoms: tuple[Word, ...]

    @property
    def place(self) -> tuple[str, str, str]:
        return self.equipment, self.component, self.part

    @property
    def names(self) -> list[tuple[str, tuple[Word, ...]]]:
        """Each name below the equipment, with the things that it is spelled with."""
        return [
            (self.component, self.component_words),
            (self.part, self.part_words),
            (self.phenomenon, self.phenomenon_things),
        ]

    @cached_property
    def things(self) -> frozenset[str]:
        return frozenset(term for _, words in self.names for word in words for term in word.terms)

    @cached_property
    def facts(self) -> frozenset[str]:
        return frozenset(term.fact for row in self.criteria for term in row.condition.terms)


def pack_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in (".yaml", ".csv"))


def read_folder(folder: Path) -> dict[str, Any]:
    """A pack's files as one JSON-ready object, keyed by file name."""
    content = {}
    for path in pack_files(folder):
        text = path.read_text(encoding="utf-8")
        is_table = path.suffix == ".csv"
        content[path.stem] = (
            list(csv.DictReader(text.splitlines())) if is_table else yaml.safe_load(text)
        )
    return content


def standard_of(content: Mapping[str, Any], row: Mapping[str, str]) -> str:
    return row.get("standard") or content["pack"]["job_standard"]


def standards_in(content: Mapping[str, Any]) -> list[str]:
    rows = (row for table in TABLES for row in content.get(table, []))
    return list(dict.fromkeys(standard_of(content, row) for row in rows))


def _units(lines: Iterable[list[Any]]) -> dict[str, Unit]:
    return {
        normalise(spelling).text: Unit(dimension, factor)
        for dimension, factor, spellings in lines
        for spelling in listed(spellings)
    }


class Pack:
    def __init__(self, content: Mapping[str, Any], version: str = "") -> None:
        self.content = content
        self.version = version
        self.about = content["pack"]
        self.scales = {kind: Scale(**scale) for kind, scale in self.about["scales"].items()}
        self.voltage_fact: str = self.about["voltage_fact"]
        language, facts = content["language"], content["facts"]
        self.cues = {name: re.compile(pattern) for name, pattern in language["cues"].items()}
        self.dialect = str.maketrans(language["dialect"])
        self.units = _units(language["units"])
        self.criteria = {row.id: row for row in self._read_criteria()}
        terms = [term for row in self.criteria.values() for term in row.condition.terms]
        self.facts = define_facts(facts["facts"], terms, self.units)
        self.derived: list[list[str]] = facts["derived"]
        self.implied = [
            (
                Condition.parse(rule["when"], self.units),
                parse_term(rule["then"], self.units) if "then" in rule else rule["excludes"],
            )
            for rule in facts["implied"]
        ]
        defects = [row for row in self.criteria.values() if row.kind == DEFECT]
        places = {name for row in defects for name in f"{row.component};{row.part}".split(";")}
        phenomena = {row.phenomenon for row in defects}
        self.lexicon = Lexicon(self._with_named_terms(), places - {""}, phenomena)
        self.english = Glossary(content, self.lexicon, self.facts)
        self.subjects = list(self._group_subjects())
        self.types = {
            name: kind for kind, names in content["defect_types"].items() for name in listed(names)
        }

    def with_units(self, lines: Iterable[list[Any]]) -> "Pack":
        """Enough of a pack to check a row that brings units of its own."""
        widened = copy(self)
        widened.units = _units(lines) | self.units
        return widened

    def type_of(self, subject: Subject) -> str | None:
        names = [subject.phenomenon, *(t for w in subject.symptoms[::-1] for t in sorted(w.terms))]
        return next((self.types[name] for name in names if name in self.types), None)

    @cached_property
    def homophones(self) -> Homophones:
        """Chance likenesses abound in short words and in phrases, so only the usual ones count."""
        language, lexicon = self.content["language"], self.lexicon
        plain = frozenset(language["plain_characters"])
        terms = sorted(
            {t for w in lexicon.words.values() if w.role is not Role.NOISE for t in w.terms}
        )
        usual = [*terms, *self.facts, *self.units]
        usual += (value for fact in self.facts.values() for value in fact.values)
        for term in terms:
            if term not in lexicon.equipment | lexicon.urgent:
                usual += lexicon.aliases[term][:USUAL_ALIASES]
        usual += (key for key, w in lexicon.words.items() if w.role is Role.THING and len(key) > 2)
        wanted = listed(language["spelling"])
        wanted += (word for word in usual if len(word) > 2 or plain.isdisjoint(word))
        return Homophones(
            dict.fromkeys(wanted), [*wanted, *lexicon.words], plain, language["alike"]
        )

    @cached_property
    def subjects_of(self) -> dict[tuple[str, str], list[Subject]]:
        """Defect subjects by standard and equipment."""
        grouped = defaultdict(list)
        for subject in self.subjects:
            if subject.kind == DEFECT:
                grouped[subject.standard, subject.equipment].append(subject)
        return dict(grouped)

    @cached_property
    def jobs(self) -> list[Subject]:
        return [subject for subject in self.subjects if subject.kind == JOB]

    @cached_property
    def job_rows(self) -> list[Criterion]:
        return [row for row in self.criteria.values() if row.kind == JOB]

    @cached_property
    def components_of(self) -> dict[str, set[str]]:
        """For a kind of equipment, the terms that its components and parts are spelled with."""
        terms: dict[str, set[str]] = defaultdict(set)
        for subject in self.subjects:
            terms[subject.equipment].update(
                t for w in subject.component_words + subject.part_words for t in w.terms
            )
        return terms

    def criterion(self, table: str, row: Mapping[str, str]) -> Criterion:
        """A row of a table, whether or not it is in this pack."""
        if table == DEFECTS:
            kind, clause, when, level = DEFECT, row["clause"], row["when"], row["grade"]
            place = row["equipment"], row["component"], row["part"], row["phenomenon"]
        else:
            kind, clause, when, level = JOB, row["source"], self._job_condition(row), row["level"]
            place = row["object"], "", "", row["work"]
        if prod(names.count(";") + 1 for names in place) > MOST_PLACES:
            raise PackError(f"{row['id']}: it stands for more than {MOST_PLACES} places.")
        if level not in self.scales[kind].levels:
            raise PackError(f"{row['id']}: {level!r} is not one of {self.scales[kind].levels}.")
        try:
            condition = Condition.parse(when, self.units)
        except PackError as error:
            raise PackError(f"{row['id']}: {error}") from error
        return Criterion(
            row["id"],
            kind,
            standard_of(self.content, row),
            clause,
            *place,
            condition,
            level,
            inferred=row.get("attribution") == "inferred",
            wording=row.get("wording", ""),
            verified=bool(row.get("verified")),
            is_local="imported" in row or "edited" in row,
        )

    def _read_criteria(self) -> Iterator[Criterion]:
        for table in DEFECTS, JOBS:
            yield from (self.criterion(table, row) for row in self.content[table])

    def _job_condition(self, row: Mapping[str, str]) -> str:
        voltage, fact = row["voltage"], row["condition"]
        terms = [f"{fact} = {YES}"] if fact else []
        limits = [
            limit if limit[0] in "<>" else f"= {limit}" for limit in voltage.split(" & ") if limit
        ]
        return " & ".join([*(f"{self.voltage_fact} {limit}" for limit in limits), *terms])

    def _with_named_terms(self) -> dict[str, Any]:
        """Equipment, objects and works that a row names are terms, listed or not."""
        equipment = dict(self.content["equipment"])
        objects, works = (dict(self.content["jobs"][group]) for group in ("objects", "works"))
        for row in self.criteria.values():
            for name in filter(None, row.equipment.split(";")):
                if row.kind == DEFECT:
                    equipment.setdefault(name, {})
                else:
                    objects.setdefault(name, "")
            if row.kind == JOB:
                works.setdefault(row.phenomenon, "")
        jobs = {"objects": objects, "works": works}
        return {**self.content, "equipment": equipment, "jobs": jobs}

    def _group_subjects(self) -> Iterator[Subject]:
        grouped = defaultdict(list)
        for row in self.criteria.values():
            for place in product(*(x.split(";") for x in (row.equipment, row.component, row.part))):
                grouped[row.kind, row.standard, *place, row.phenomenon].append(row)
        spell = self.lexicon.spell
        for (kind, standard, equipment, component, part, phenomenon), rows in grouped.items():
            yield Subject(
                kind,
                standard,
                equipment,
                component,
                part,
                phenomenon,
                tuple(rows),
                spell(component, Role.THING),
                spell(part, Role.THING),
                spell(phenomenon, Role.THING),
                spell(phenomenon, Role.SYMPTOM),
            )
