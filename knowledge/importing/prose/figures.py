"""The limits that a stretch of a criterion sets on one measurement."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from classifiers.text import normalise
from knowledge.conditions import Unit
from knowledge.facts import RATIO
from knowledge.importing.prose.language import NOT, pattern
from knowledge.importing.words import words_in
from knowledge.pack import Pack
from knowledge.reading.text.quantities import NUMBER, find_quantities
from knowledge.words.patterns import any_of

SIGNS = {">": ">", "<": "<", "≥": ">=", "≤": "<=", "=": "=", "F": "<", "S": ">"}
OPPOSITE = {">": "<=", "<": ">=", ">=": "<", "<=": ">", "=": "!=", "!=": "="}
MIRRORED = {">": "<", "<": ">", ">=": "<=", "<=": ">="}
ENDINGS = {
    "⇑": ">=",
    "⇓": "<=",
    "以上": ">=",
    "以下": "<=",
    "以内": "<=",
    "之内": "<=",
    "以外": ">",
}
VAGUE = ("以上", "以下")
SHARES = {"百": "%", "千": "‰"}
COMPARISON = re.compile(f"({NOT}[能会是]?)?([<>≥≤FS]=?|=)")
ENDING = re.compile(f"(?:的?范围)?({any_of(ENDINGS)})([⊆⊄]?)")


class Figure(NamedTuple):
    start: int
    end: int
    written: str  # as a condition writes it
    unit: str
    mark: str  # whether it is said to be included


class Limit(NamedTuple):
    op: str
    written: str
    unit: str


@dataclass(frozen=True)
class Limits:
    alternatives: tuple[tuple[Limit, ...], ...]
    rest: str  # the words around them
    unit: str
    between: str = ""  # the words between the comparison and its figure
    is_bare: bool = False  # a figure with no comparison
    is_vague: bool = False  # 以上 or 以下, which may or may not include the figure
    by_speed: bool = False


class Figures:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self._spare = {
            normalise(spelling).text: row
            for row in words_in("grammar")["units"]
            for spelling in row[2].split()
        }
        listed = any_of({*pack.units, *self._spare})
        self._unit = rf"(?:{listed})(?![a-z]|/[a-z])|[a-zμω][a-zμω]*[23]?(?:[/·][a-zμω]+[23]?)*"
        sign = r"(?:[±负]|零下|(?<![\da-z%])-)?"
        number = rf"(?:{NUMBER}|[百千])分之(?:{NUMBER}|百)|\d+/\d+|{NUMBER}"
        self.shape = rf"{sign}(?:{number})(?:{self._unit})?"
        self._figure = re.compile(rf"(?<![\d.第])(?<!sf)({sign})({number})({self._unit})?([⊆⊄]?)")
        self.limits = lru_cache(maxsize=8192)(self._limits)

    def measure(self, unit: str) -> Unit:
        return self.pack.units.get(unit) or Unit(*self.declared(unit)[:2])

    def declared(self, unit: str) -> list[Any]:
        """The line that a pack needs for a unit. An unheard-of one is a dimension of its own."""
        return self._spare.get(unit) or [unit, 1, unit]

    def share_units(self, text: str) -> str:
        """220、110kV as 220kV、110kV."""
        listed = rf"(?<![\da-z./])((?:\d+[、或])+)\d+({self._unit})"
        return re.sub(listed, lambda m: re.sub("(?=[、或])", m[2], m[1]) + m[0][len(m[1]) :], text)

    def _limits(self, text: str) -> list[Limits]:
        """Each way to read plain text as limits, since a name may hold a numeral too."""
        figures = list(self._figures(text))
        found = [_single(text, figure) for figure in figures]
        found += (_pair(text, *pair) for pair in itertools.pairwise(figures))
        return [limits for limits in found if limits]

    def _figures(self, text: str) -> Iterator[Figure]:
        for match in self._figure.finditer(text):
            sign, number, unit, mark = match.groups("")
            whole, is_share, share = number.partition("分之")
            if is_share and whole in SHARES:
                written, unit = self._number("100" if share == "百" else share), SHARES[whole]
            elif is_share or "/" in number:
                pair = [
                    self._number(n) for n in ([share, whole] if is_share else number.split("/"))
                ]
                written = "/".join(pair) if all(n.isdigit() and int(n) for n in pair) else ""
            else:
                written = self._number(number)
            if written:
                sign = sign if sign in ("", "±") else "-"
                yield Figure(*match.span(), sign + written, unit, mark)

    def _number(self, text: str) -> str:
        """In figures, or nothing where chat would not read it as one exact number."""
        if text[0].isdigit():
            return text
        found = find_quantities(self.pack, text)
        is_exact = len(found) == 1 and found[0].low == found[0].high
        return f"{found[0].low:.10g}" if is_exact else ""


def dimension_of(figures: Figures, limits: Limits) -> str | None:
    if limits.unit:
        return figures.measure(limits.unit).dimension
    is_whole = all(limit.written.isdigit() for terms in limits.alternatives for limit in terms)
    return RATIO if not is_whole and "/" in limits.alternatives[0][0].written else None


def _op(comparison: re.Match[str]) -> str:
    op = SIGNS[comparison[2][0]]
    return OPPOSITE[op] if comparison[1] else op


def _marked(op: str, mark: str) -> str:
    return op[0] + "=" * (mark == "⊆") if mark and op in MIRRORED else op


def _single(text: str, figure: Figure) -> Limits | None:
    before, after = text[: figure.start], text[figure.end :]
    if before.endswith("~") or after.startswith("~"):
        return None
    before = re.sub(f"(?<={NOT})[为是]$", "=", before)
    lead = next(reversed(list(COMPARISON.finditer(before))), None)
    ending, between = ENDING.match(after), before[lead.end() :] if lead else ""
    op, mark, is_vague = _op(lead) if lead else "", figure.mark, False
    if ending:
        own = ENDINGS[ending[1]]
        if lead and lead[1] and op[0] != own[0] and not between:  # 未达到5以上
            own = op
        elif lead and (op == "=" or op[0] != own[0] or lead[1]):
            lead = lead if op == "=" else None
        elif lead and ending[1] in VAGUE and not between:  # 超过5以上
            own = op
        is_vague = ending[1] in VAGUE and not (mark or ending[2] or (lead and own == op))
        op, mark, after = own, ending[2] or mark, after[ending.end() :]
    elif not lead and (trail := re.match("[<>≥≤]", after)):
        op, after = MIRRORED[SIGNS[trail[0]]], after[1:]
    is_bare = not op and not before.endswith(("为", "是"))
    if is_bare and not figure.unit and not text[figure.start].isdigit():
        return None
    rest = f"{before[: lead.start()]} {between}" if lead else before
    return Limits(
        _around_zero(Limit(_marked(op or "=", mark), figure.written, figure.unit)),
        f"{rest} {after}",
        figure.unit,
        between,
        is_bare,
        is_vague,
        by_speed=bool(lead and lead[2] in "FS"),
    )


def _around_zero(limit: Limit) -> tuple[tuple[Limit, ...], ...]:
    """Beyond ±5 is two alternatives, and within it is two limits."""
    if not limit.written.startswith("±"):
        return ((limit,),)
    high = limit._replace(written=limit.written[1:])
    low = Limit(MIRRORED.get(limit.op, limit.op), f"-{high.written}", limit.unit)
    return ((low, high),) if limit.op in ("<", "<=", "!=") else ((low,), (high,))


def _pair(text: str, one: Figure, other: Figure) -> Limits | None:
    before, middle, after = text[: one.start], text[one.end : other.start], text[other.end :]
    unit = other.unit or one.unit
    low, high = Limit(">=", one.written, one.unit or unit), Limit("<=", other.written, unit)
    if "±" in one.written + other.written:
        return None
    if sides := re.fullmatch("([<≤])([^<>≤≥]*)([<≤])|([>≥])([^<>≤≥]*)([>≥])", middle):
        left, name, right = (side for side in sides.groups() if side is not None)
        limits = low._replace(op=MIRRORED[SIGNS[left]]), high._replace(op=SIGNS[right])
        return Limits((limits,), f"{before} {name} {after}", unit)
    if middle != "~":
        return None
    low, high = (
        limit._replace(op=_marked(limit.op, figure.mark))
        for limit, figure in ((low, one), (high, other))
    )
    inside = Limits(((low, high),), "", unit)
    closing = pattern("outside").match(after) or pattern("inside").match(after)
    lead = re.search(f"{NOT}(在|处于|处在|介于)|{NOT}?>|≥(?!.*[<>≤≥])", before)
    if lead and lead[0].endswith(">") and not (closing and pattern("a_range").search(closing[0])):
        lead = lead if lead[0] != ">" else None  # 高出5~10 is a range; 超出5~10范围 is all but it
    is_denied = lead is not None and lead[0] not in (f"{NOT}>", "≥")
    before = before.replace(lead[0], " ", 1) if lead else before
    rest = f"{before} {after[closing.end() if closing else 0 :]}"
    if is_denied == bool(pattern("outside").match(after)):
        return replace(inside, rest=rest)
    return Limits(
        tuple((limit._replace(op=OPPOSITE[limit.op]),) for limit in (low, high)), rest, unit
    )
