"""Choosing the one question that narrows a level most."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import mean

from knowledge.conditions import NO, YES, Value
from knowledge.facts import Fact
from knowledge.grading import Verdict, grade
from knowledge.pack import Pack, Subject
from knowledge.reading.values import Reading, Readings, values_of, with_implied

WHERE = "部位"
NONE_OF_THESE, DONT_KNOW = "都不是", "不知道"
MOST_OPTIONS = 8


@dataclass(frozen=True)
class Question:
    fact: str
    text: str
    options: list[str]


def ask_fact(
    pack: Pack, subject: Subject, readings: Readings, verdict: Verdict, skipped: Collection[str]
) -> Question | None:
    wanted = [name for name in sorted(subject.facts) if pack.facts[name].always_ask]
    wanted = [name for name in wanted if name not in readings and name not in skipped]
    missing = [name for name in verdict.missing if name not in skipped]

    def doubt_left(name: str) -> float:
        answers = _possible_answers(pack.facts[name], subject)
        tried = (with_implied(pack, readings | {name: Reading(answer)}) for answer in answers)
        return mean(_doubt(grade(pack, subject, values_of(facts))) for facts in tried)

    if not wanted and not missing:
        return None
    fact = pack.facts[wanted[0] if wanted else min(missing, key=doubt_left)]
    return Question(fact.name, _wording(fact), [*_options(fact, subject), DONT_KNOW])


def ask_where(pack: Pack, subjects: Sequence[Subject]) -> Question:
    if not subjects:
        return Question(WHERE, "是哪台设备的哪个部位？", [DONT_KNOW])
    options = list(labels(pack, subjects))[:MOST_OPTIONS]
    return Question(WHERE, "请确认是哪一项：", [*options, NONE_OF_THESE, DONT_KNOW])


def labels(pack: Pack, subjects: Sequence[Subject]) -> dict[str, Subject]:
    """A short name for each subject, of the fields that tell them apart."""

    def fields(subject: Subject) -> list[str]:
        scope = pack.about["standards"].get(subject.standard, {}).get("scope", "")
        return [scope, subject.equipment, subject.component, subject.part, subject.phenomenon]

    differs = [len(set(column)) > 1 for column in zip(*map(fields, subjects), strict=True)]

    def label(subject: Subject) -> str:
        telling = [name for name, d in zip(fields(subject), differs, strict=True) if d and name]
        return " ".join(telling) or subject.part or subject.component or subject.equipment

    return {label(subject): subject for subject in subjects}


def _doubt(verdict: Verdict) -> float:
    """An answer that fits no row settles nothing, so it counts as the most doubt."""
    if verdict.level:
        return 0
    return len(verdict.possible) if verdict.is_open else 3


def _options(fact: Fact, subject: Subject) -> list[str]:
    if fact.measure:
        return []
    if fact.is_yes_no:
        return [YES, NO]
    terms = [term for row in subject.criteria for term in row.condition.terms]
    used = list(dict.fromkeys(term.written for term in terms if term.fact == fact.name))
    if fact.options:
        return list(dict.fromkeys([*fact.options, *used]))
    return used if len(used) > 1 else [*used, NONE_OF_THESE]


def _possible_answers(fact: Fact, subject: Subject) -> list[Value]:
    if not fact.measure:
        return [frozenset({option}) for option in _options(fact, subject)]
    terms = [term for row in subject.criteria for term in row.condition.terms]
    limits = {t.number for t in terms if t.fact == fact.name and t.number is not None}
    return [limit * side for limit in sorted(limits) for side in (0.99, 1.01)]


def _wording(fact: Fact) -> str:
    if fact.ask:
        return fact.ask
    if fact.is_yes_no:
        return f"是否{fact.name}？"
    if fact.measure:
        return f"{fact.name}是多少{f'（{fact.unit}）' if fact.unit else ''}？"
    return f"{fact.name}是哪一种？"
