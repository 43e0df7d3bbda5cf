"""Whether content will work as a pack, found out before any inspector depends on it."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from django.utils.translation import gettext as _

from classifiers.text import normalise
from knowledge.bands import bands
from knowledge.conditions import NO, YES, PackError, Term, Unit, all_of
from knowledge.editing.entries import Content, dumps
from knowledge.facts import COUNT, RATIO, Fact
from knowledge.pack import DEFECT, TABLES, Criterion, Pack

ID = re.compile(r"[^\s/\x00-\x1f]{1,100}")  # it is part of a URL
LONGEST_NAME = 200


def checked(content: Content) -> Pack:
    """The pack, or a PackError that names the first thing wrong with it."""
    return _checked(dumps(content))


@lru_cache(maxsize=1)  # a draft is checked when it changes, is shown and is published
def _checked(text: str) -> Pack:
    content = json.loads(text)
    ids = Counter(row["id"] for table in TABLES for row in content.get(table, []))
    if repeated := [row_id for row_id, count in ids.items() if count > 1]:
        raise PackError(_("编号 %(id)s 用了不止一次。") % {"id": repeated[0]})
    with any_fault_refused():
        pack = Pack(content)
        if not pack.criteria:
            raise PackError(_("知识包里至少要留一条判据。请先导入新标准，再撤下旧的。"))
        faults = (f"{row.id}: {f}" for row in pack.criteria.values() for f in faults_of(pack, row))
        if fault := next(faults, None):
            raise PackError(fault)
    return pack


@contextmanager
def any_fault_refused() -> Iterator[None]:
    try:
        yield
    except PackError:
        raise
    except re.error as error:
        message = _("正则表达式“%(pattern).60s”有错：%(cause)s")
        raise PackError(message % {"pattern": error.pattern, "cause": error}) from error
    except Exception as error:  # whatever else the content makes the reader trip on
        cause = f"{type(error).__name__}: {error}"
        raise PackError(_("知识包无法载入：%(cause).300s") % {"cause": cause}) from error


def faults_of(pack: Pack, row: Criterion) -> Iterator[str]:
    """Why a row would misgrade in this pack. It need not be in the pack yet."""
    names = [row.equipment, row.component, row.part, row.phenomenon]
    if not ID.fullmatch(row.id):
        yield _("编号不能为空或过长，也不能含空格或 /。")
    if not row.phenomenon or (row.kind == DEFECT and "" in row.equipment.split(";")):
        yield _("设备和现象（或作业内容）不能为空。")
    if any(len(name) > LONGEST_NAME for field in names for name in field.split(";")):
        yield _("名称至多 %(most)s 个字。") % {"most": LONGEST_NAME}
    for terms in row.condition.alternatives:
        for name in dict.fromkeys(term.fact for term in terms):
            own = [term for term in terms if term.fact == name]
            if fact := pack.facts.get(name):
                yield from filter(None, (_mismatch(pack, fact, term) for term in own))
            if len(own) > 1 and not _can_hold(fact, own):
                yield _("“%(terms)s”不可能同时成立。") % {"terms": " & ".join(map(str, own))}


def _mismatch(pack: Pack, fact: Fact, term: Term) -> str:
    about = {"fact": fact.name, "value": term.amount, "unit": fact.unit}
    if fact.measure is None:
        if fact.values and term.number is not None:
            return _("“%(fact)s”是选项，不能与数值 %(value)s 比较。") % about
        if fact.is_yes_no and term.written not in (YES, NO):
            return _("“%(fact)s”只能为“是”或“否”。") % about
        return ""
    if term.number is None:
        return _("“%(fact)s”是数值，不能等于“%(value)s”。") % about
    if term.unit:
        if pack.units[normalise(term.unit).text].dimension != fact.measure.dimension:
            return _("%(value)s 的单位与“%(fact)s”在其他判据中的不是一类。") % about
    elif term.number and fact.unit and not _needs_no_unit(fact.measure, term.number):
        return _("“%(fact)s”的 %(value)s 缺少单位，例如 %(unit)s。") % about
    return ""


def _needs_no_unit(measure: Unit, number: float) -> bool:
    """A share may be written as 1/3, while 30 for 30% would be taken as thirty times."""
    if measure.dimension == RATIO:
        return number <= 1 or measure.factor == 1
    return measure.dimension == COUNT


def _can_hold(fact: Fact | None, terms: list[Term]) -> bool:
    name = terms[0].fact
    if any(term.number is None for term in terms):
        return any(all_of(terms, {name: frozenset({t.written})}) for t in terms) or all(
            term.op == "!=" for term in terms
        )
    fact = fact or Fact(name, {}, re.compile(""))
    lowest = min(term.number or 0 for term in terms)
    values = [lowest - 1, *(inside for _label, inside in bands(fact, terms))]
    return any(all_of(terms, {name: value}) for value in values)
