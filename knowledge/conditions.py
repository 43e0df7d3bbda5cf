"""Conditions such as `滴油间隔 < 5 s & 油位 = 正常`, in three-valued logic (None is unknown)."""

import operator
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.utils.translation import gettext as _

from classifiers.text import normalise

# A number in its base unit, or the values that hold. No values: the fact does not apply.
Value = float | frozenset[str]
Facts = Mapping[str, Value]

YES, NO = "是", "否"
OPERATORS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
TERM = re.compile(r"(\S+) (=|!=|<=?|>=?) (\S+)(?: (\S+))?")
NUMBER = re.compile(r"-?\d+(\.\d+|/[1-9]\d*)?")


class PackError(ValueError):
    """A knowledge pack cannot be used; the message says where it is wrong."""

    code = "invalid_pack"


@dataclass(frozen=True)
class Unit:
    dimension: str
    factor: float


@dataclass(frozen=True)
class Term:
    fact: str
    op: str
    written: str
    unit: str = ""
    number: float | None = None

    def truth(self, facts: Facts) -> bool | None:
        value = facts.get(self.fact)
        if value is None:
            return None
        if isinstance(value, frozenset):
            return bool(value) and (self.written in value) == (self.op == "=")
        return self.number is not None and OPERATORS[self.op](settle(value), self.number)

    @property
    def amount(self) -> str:
        return self.written + self.unit

    def __str__(self) -> str:
        sign = {"<=": "≤", ">=": "≥", "!=": "≠"}.get(self.op, self.op)
        return f"{self.fact} {sign} {self.amount}"


@dataclass(frozen=True)
class Condition:
    """True when every term of one alternative is. The empty condition is always true."""

    alternatives: tuple[tuple[Term, ...], ...]

    @classmethod
    def parse(cls, text: str, units: Mapping[str, Unit]) -> "Condition":
        if not text.strip():
            return cls(((),))
        return cls(
            tuple(
                tuple(parse_term(term, units) for term in alternative.split(" & "))
                for alternative in text.split(" | ")
            )
        )

    @cached_property
    def terms(self) -> list[Term]:
        return [term for alternative in self.alternatives for term in alternative]

    def truth(self, facts: Facts) -> bool | None:
        truths = {all_of(alternative, facts) for alternative in self.alternatives}
        return True if True in truths else None if None in truths else False

    def half_met(self, facts: Facts) -> list[tuple[Term, ...]]:
        """The alternatives with a true term, and the rest unknown."""
        return [a for a in self.alternatives if {t.truth(facts) for t in a} == {True, None}]

    def __str__(self) -> str:
        return "；或 ".join("，且 ".join(map(str, terms)) for terms in self.alternatives)


def all_of(terms: Iterable[Term], facts: Facts) -> bool | None:
    truths = {term.truth(facts) for term in terms}
    return False if False in truths else None if None in truths else True


def settle(number: float) -> float:
    """Drop floating-point dust, so that a reading on a threshold compares as equal to it."""
    return float(f"{number:.10g}")


def parse_term(text: str, units: Mapping[str, Unit]) -> Term:
    match = TERM.fullmatch(text.strip())
    if not match:
        raise PackError(
            _("读不懂“%(term)s”：要写成“名称 比较符 值 单位”，用空格隔开。") % {"term": text}
        )
    fact, op, written, unit = match.groups("")
    if not NUMBER.fullmatch(written):
        if unit or op not in ("=", "!="):
            raise PackError(
                _("读不懂“%(term)s”：“%(value)s”不是数。") % {"term": text, "value": written}
            )
        return Term(fact, op, written)
    known = units.get(normalise(unit).text)
    if unit and not known:
        raise PackError(
            _("读不懂“%(term)s”：知识包里没有单位“%(unit)s”。") % {"term": text, "unit": unit}
        )
    number = float(Fraction(written)) * (known.factor if known else 1)
    return Term(fact, op, written, unit, settle(number))
