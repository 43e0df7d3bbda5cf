"""Choosing the one question that narrows a level most, and the answers to offer."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from statistics import mean

from knowledge.bands import bands
from knowledge.conditions import NO, YES, Facts, all_of
from knowledge.facts import Fact
from knowledge.grading import Verdict, grade
from knowledge.pack import Pack, Subject
from knowledge.reading.values import Reading, Readings, values_of, with_implied

WHERE = "部位"
NONE_OF_THESE, DONT_KNOW = "都不是", "不知道"
MOST_OPTIONS = 8


@dataclass(frozen=True)
class Option:
    words: tuple[str, ...]
    reading: Reading

    @classmethod
    def of(cls, *words: str) -> "Option":
        return cls(words, Reading(frozenset({" ".join(words)})))

    def label(self, name: Callable[[str], str] = str) -> str:
        return " ".join(map(name, self.words))


@dataclass(frozen=True)
class Question:
    fact: str
    options: list[Option]  # "don't know" is always taken as well


def ask_fact(
    pack: Pack, subject: Subject, readings: Readings, verdict: Verdict, skipped: Collection[str]
) -> Question | None:
    wanted = [name for name in sorted(subject.facts) if pack.facts[name].always_ask]
    wanted = [name for name in wanted if name not in readings]
    questions = [
        Question(name, _options(pack.facts[name], subject, values_of(readings)))
        for name in [name for name in wanted if name not in skipped] or verdict.missing
        if name not in skipped
    ]

    def doubt_left(question: Question) -> float:
        tried = (readings | {question.fact: option.reading} for option in question.options)
        return mean(_doubt(grade(pack, subject, values_of(with_implied(pack, r)))) for r in tried)

    return min(questions, key=doubt_left, default=None)


def ask_where(places: Sequence[Option]) -> Question:
    return Question(WHERE, [*places[:MOST_OPTIONS], Option.of(NONE_OF_THESE)] if places else [])


def places(pack: Pack, subjects: Sequence[Subject]) -> dict[Option, Subject]:
    """A short name for each subject, of the fields that tell them apart."""

    def fields(subject: Subject) -> list[str]:
        scope = pack.about["standards"].get(subject.standard, {}).get("scope", "")
        return [scope, subject.equipment, subject.component, subject.part, subject.phenomenon]

    differs = [len(set(column)) > 1 for column in zip(*map(fields, subjects), strict=True)]

    def option(subject: Subject) -> Option:
        telling = [name for name, d in zip(fields(subject), differs, strict=True) if d and name]
        return Option.of(*telling or [subject.part or subject.component or subject.equipment])

    return {option(subject): subject for subject in subjects}


def _doubt(verdict: Verdict) -> float:
    """An answer that fits no row settles nothing, so it counts as the most doubt."""
    if verdict.level:
        return 0
    return len(verdict.possible) if verdict.is_open else 3


def _options(fact: Fact, subject: Subject, known: Facts) -> list[Option]:
    alternatives = [terms for row in subject.criteria for terms in row.condition.alternatives]
    terms = [term for terms in alternatives for term in terms if term.fact == fact.name]
    if fact.measure:
        live = [t for a in alternatives if all_of(a, known) is not False for t in a if t in terms]
        ranges = bands(fact, live or terms)
        return [Option((label,), Reading(inside, band=label)) for label, inside in ranges]
    if fact.is_yes_no:
        return [Option.of(YES), Option.of(NO)]
    values = list(dict.fromkeys([*fact.options, *(term.written for term in terms)]))
    return [Option.of(value) for value in values + [NONE_OF_THESE] * (len(values) == 1)]
