"""The facts that conditions use, and how a pack says that each is read and asked for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import isclose
from typing import Any

from classifiers.text import normalise
from knowledge.conditions import NO, YES, Term, Unit
from knowledge.words.patterns import compile_loosely

COUNT, RATIO = "count", "ratio"


@dataclass(frozen=True)
class Fact:
    """The keys are those of a pack's facts.yaml, which describes them."""

    name: str
    values: Mapping[str, re.Pattern[str]]  # empty for a number
    named: re.Pattern[str]  # its own name before a figure
    unit: str = ""
    measure: Unit | None = None
    cue: re.Pattern[str] | None = None
    unitless: str = ""
    is_helper: bool = False
    bare: bool | None = None
    context: bool = False
    lower_is_worse: bool = False
    always_ask: bool = False
    only_asked: bool = False
    signals: str = ""
    lowest_is: str = ""
    from_pair: str = ""
    general: bool = False
    default: str = ""
    ask: str = ""
    options: tuple[str, ...] = ()

    @property
    def is_yes_no(self) -> bool:
        return YES in self.values

    @property
    def is_count(self) -> bool:
        return self.measure is not None and self.measure.dimension == COUNT

    def show(self, number: float, unit_name: str = "") -> str:
        """A value in the unit that the standard uses."""
        assert self.measure is not None
        if self.measure.dimension == RATIO and not self.unit:
            simple = Fraction(number).limit_denominator(12)  # 33.33% would fall short of 1/3
            is_recurring = isclose(simple, number) and not isclose(round(number, 3), number)
            return str(simple) if is_recurring else f"{100 * number:.4g}%"
        return f"{number / self.measure.factor:.5g}{unit_name or self.unit}"


def define_facts(
    entries: Mapping[str, Any], terms: Iterable[Term], units: Mapping[str, Unit]
) -> dict[str, Fact]:
    """The listed facts in their order, then those that only conditions name."""
    uses = defaultdict(list)
    for term in terms:
        uses[term.fact].append(term)
    spread = Counter(value for used in uses.values() for value in {term.written for term in used})
    shared = {value for value, count in spread.items() if count > 1 or len(value) == 1}
    return {
        name: _define(name, dict(entries.get(name, {})), uses[name], units, shared)
        for name in [*entries, *uses]
    }


def _define(
    name: str, entry: dict[str, Any], uses: list[Term], units: Mapping[str, Unit], shared: set[str]
) -> Fact:
    named = compile_loosely(_literal(name) + "[ :=为是约达到有在了<>]*#")
    entry["options"] = tuple(entry.get("options", ()))
    yes_no = {
        value: entry.pop(key) for value, key in ((YES, "says"), (NO, "denies")) if key in entry
    }
    if "unit" not in entry and all(term.number is None for term in uses):
        patterns = _value_patterns(name, entry.pop("values", yes_no), uses, shared)
        return Fact(
            name, {value: compile_loosely(p) for value, p in patterns.items()}, named, **entry
        )
    unit = entry.pop("unit", "") or next((term.unit for term in uses if term.unit), "")
    whole_numbers = all(term.written.isdigit() for term in uses)
    measure = units[normalise(unit).text] if unit else Unit(COUNT if whole_numbers else RATIO, 1)
    cue = compile_loosely(entry.pop("cue", _literal(name) + "[^#]*#"))
    entry.setdefault("is_helper", not uses)
    return Fact(name, {}, named, unit, measure, cue, **entry)


def _value_patterns(
    name: str, listed: Mapping[str, str], uses: list[Term], shared: set[str]
) -> dict[str, str]:
    """A value is always read after its fact's name, and alone unless other facts have it too."""
    used = [term.written for term in uses]
    if {YES, NO} & set(used):
        return {**listed, YES: "|".join(filter(None, [_literal(name), listed.get(YES)]))}
    patterns = {}
    for value in [*listed, *used]:
        alone = listed.get(value, "" if value in shared else _literal(value))
        after_name = f"{_literal(name)}[ :为是]?{_literal(value)}"
        patterns[value] = "|".join(filter(None, [after_name, alone]))
    return patterns


def _literal(text: str) -> str:
    return re.escape(normalise(text).text).replace(r"\~", r"\x7e")  # ~ would be a gap
