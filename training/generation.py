"""Examples generated from a pack, for a site that has no labels yet."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from knowledge.conditions import NO, YES, Term, Value
from knowledge.grading import grade
from knowledge.pack import DEFECT, JOB, Criterion, Pack, Subject
from knowledge.words.lexicon import Role

T = TypeVar("T")

TRAIN, VALIDATION, TEST = "train", "validation", "test"
HELD_OUT = 0.1  # the share of the criteria, and of the frames, in each held-out part
LEAST_HELD_OUT = 2
PER_ROW = {DEFECT: 1, JOB: 20}


@dataclass(frozen=True)
class Generated:
    text: str
    subject: Subject
    criterion: Criterion
    level: str
    part: str


def generate(pack: Pack, kind: str, rounds: int = 1, seed: int = 0) -> Iterator[Generated]:
    """No criterion and no sentence frame is in two parts, nor are two bands of one phenomenon."""
    chance = random.Random(seed)
    frames = _split(pack.content["phrasings"][kind], chance)
    subjects_of: dict[Criterion, list[Subject]] = {}
    families: dict[tuple[str, ...], list[Criterion]] = {}
    for subject in pack.subjects:
        for row in subject.criteria:
            subjects_of.setdefault(row, []).append(subject)
    for row in pack.criteria.values():
        if row.kind == kind:
            place = row.standard, row.equipment, row.component, row.part, row.phenomenon
            families.setdefault(place, []).append(row)
    for part, members in _split(list(families.values()), chance).items():
        for row in (row for family in members for row in family * PER_ROW[kind] * rounds):
            subject = chance.choice(subjects_of[row])
            facts = satisfying(pack, chance.choice(row.condition.alternatives), chance)
            # An overlapping band may make the stated facts worse than this row.
            level = grade(pack, subject, facts).at_least or row.level
            text = _write(pack, chance.choice(frames[part]), subject, facts, chance)
            yield Generated(text, subject, row, level, part)


def satisfying(pack: Pack, terms: Sequence[Term], chance: random.Random) -> dict[str, Value]:
    """Facts under which the terms are true, without those for which no value was found."""
    facts: dict[str, Value] = {}
    for name in dict.fromkeys(term.fact for term in terms):
        own, fact = [term for term in terms if term.fact == name], pack.facts[name]
        values: list[Value] = [frozenset({v}) for v in [*(t.written for t in own), *fact.values]]
        if fact.measure:
            values = [*_round_numbers(own, fact.measure.factor, is_count=fact.is_count)]
        # A site's row may have a limit of zero, or only say what a value is not.
        if fitting := [v for v in values if all(t.truth({name: v}) for t in own)]:
            facts[name] = chance.choice(fitting)
    return facts


def state(pack: Pack, name: str, value: Value) -> str:
    """A fact in plain words."""
    fact = pack.facts[name]
    if isinstance(value, float):
        return f"{name}{fact.show(value)}"
    (choice,) = value
    return {YES: name, NO: pack.content["phrasings"]["denial"] + name}.get(choice, name + choice)


def _round_numbers(terms: list[Term], factor: float, is_count: bool) -> Iterator[float]:
    limits = [term.number for term in terms if term.number is not None]
    for number in [*limits, sum(limits) / len(limits)]:
        yield number
        if is_count:
            yield from (number + 1, max(0.0, number - 1))
        else:
            for times in (0.6, 0.8, 0.9, 1.1, 1.25):
                yield float(f"{number / factor * times:.2g}") * factor


def _split(items: Sequence[T], chance: random.Random) -> dict[str, list[T]]:
    shuffled = chance.sample(items, len(items))
    size = max(LEAST_HELD_OUT, round(len(items) * HELD_OUT))
    return {
        TRAIN: shuffled[2 * size :],
        VALIDATION: shuffled[size : 2 * size],
        TEST: shuffled[:size],
    }


def _write(
    pack: Pack, frame: str, subject: Subject, facts: dict[str, Value], chance: random.Random
) -> str:
    def reworded(name: str, role: Role | None = None) -> str:
        """The name, or the same words by their aliases."""
        words = pack.lexicon.spell(name, Role.THING) + pack.lexicon.spell(name, role or Role.WORK)
        if chance.random() < 0.4 or not words:
            return name
        terms = [name if name in word.terms else min(word.terms) for word in words]
        aliases = ([a for a in pack.lexicon.aliases[term] if not a.isascii()] for term in terms)
        return "".join(chance.choice(names or [t]) for names, t in zip(aliases, terms, strict=True))

    stated = {name: state(pack, name, value) for name, value in facts.items()}
    voltage = stated.pop(pack.voltage_fact, "") if subject.kind == JOB else ""
    text = frame.format(
        station=chance.choice(pack.content["phrasings"]["stations"]),
        number=chance.randint(1, 9),
        voltage=voltage.removeprefix(pack.voltage_fact),
        equipment=reworded(subject.equipment),
        place=reworded(subject.part or subject.component),
        phenomenon=reworded(subject.phenomenon, Role.SYMPTOM if subject.kind == DEFECT else None),
        facts="，".join(stated.values()),
    )
    return "，".join(filter(None, text.split("，")))
