"""What a pack from outside must pass: all of it is unknown, and not only one row."""

import re
from collections.abc import Iterator
from math import prod
from string import Formatter
from typing import Any

from django.utils.translation import gettext as _

from knowledge.conditions import PackError
from knowledge.editing.checking import any_fault_refused, checked
from knowledge.editing.entries import Address, Content
from knowledge.pack import STARTER, TABLES, Pack, read_folder
from knowledge.reading.dialogue import resume
from knowledge.reading.values import OPERATIONS

# Here the starter's keys are the ones that the product looks up. Elsewhere they are its words.
KEYED = {
    *((name,) for name in ("pack", "facts", "language", "jobs", "things", "symptoms", "phrasings")),
    *(("english_words",), ("english_grammar",), ("language", "cues"), ("pack", "scales"), ()),
}
OPTIONAL = {"english_names", "english_words", "english_grammar"}
MOST_SPELLINGS = 200_000  # that braces and bars in one file may stand for
REPEATED_REPEAT = re.compile(r"\((?:\?:)?(?:\[[^\]]{1,99}\]|\\?[^()])[+*]\)[+*]")  # as (a+)+
TRIED = 100  # subjects


def vetted(content: Content, in_force: Pack) -> Pack:
    """Raises PackError, which names the file and the key."""
    starter = read_folder(STARTER)
    with any_fault_refused():
        _check_shape((), content, starter)
        for name in content.keys() - TABLES.keys():
            _check_texts(name, list(_texts(content[name])))
        pack = checked(content)
        if fault := next(_faults(pack, in_force), None):
            raise PackError(fault)
        _try_out(pack)
    return pack


def _check_shape(address: Address, value: Any, model: Any) -> None:
    where = {"where": ": ".join(address), "kind": type(model).__name__}
    if type(value) is not type(model):
        raise PackError(_("%(where)s 的类型应为 %(kind)s。") % where)
    if address in KEYED:
        for key in model:
            if key in value:
                _check_shape((*address, key), value[key], model[key])
            elif key not in OPTIONAL:
                raise PackError(_("知识包缺少 %(where)s。") % {"where": ": ".join([*address, key])})
    elif isinstance(model, dict) and len({type(inner) for inner in model.values()}) == 1:
        kind = type(next(iter(model.values())))
        for key, inner in value.items():
            _check_shape((*address, key), inner, kind())


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)


def _check_texts(name: str, texts: list[str]) -> None:
    """Refuses what would keep the server busy without end."""
    if name == "english_words":
        choices = [phrase.split() for text in texts for phrase in text.split(", ")]
    else:
        words = (word for text in texts for word in text.split())
        choices = [re.split("[{}]", word) for word in words if "{" in word and "(" not in word]
    if sum(prod(piece.count("|") + 1 for piece in c) for c in choices) > MOST_SPELLINGS:
        message = _("%(name)s 里的词展开后超过了 %(most)s 个。")
        raise PackError(message % {"name": name, "most": MOST_SPELLINGS})
    if found := next(filter(None, map(REPEATED_REPEAT.search, texts)), None):
        message = _("%(name)s 里的正则表达式 %(pattern)s 重复套着重复，可能算不完。")
        raise PackError(message % {"name": name, "pattern": found[0]})


def _faults(pack: Pack, in_force: Pack) -> Iterator[str]:
    """Those that only some later message, or a retrain, would otherwise bring out."""

    def wrong(where: str) -> str:
        return _("%(where)s 写得不对。") % {"where": where}

    for kind, scale in pack.scales.items():
        known = in_force.scales.get(kind)
        if not known or scale.levels != known.levels or scale.escalate_from not in scale.levels:
            yield _("等级不能改：已有的报告和模型都用它们。请检查 pack: scales。")
    for name, scope in pack.about["standards"].items():
        is_range = [type(kv) in (int, float) for kv in scope.get("kv", ())] == [True, True]
        if not (is_range and "setting" in scope and re.compile(scope["setting"])):
            yield wrong(f"pack: standards: {name}")
    yield from (
        wrong("pack: review") for r in pack.about["review"] if {"equipment", "reason"} - {*r}
    )
    for name, profile in pack.content["equipment"].items():
        for key in profile.keys() & {"signs", "needs"}:
            re.compile(profile[key])
        if type(profile.get("min_kv", 0)) not in (int, float):
            yield wrong(f"equipment: {name}: min_kv")
    yield from (wrong(f"facts: derived: {r[0]}") for r in pack.derived if r[1] not in OPERATIONS)
    frames = (frame for kind in pack.scales for frame in pack.content["phrasings"][kind])
    fields = (field for frame in frames for field in Formatter().parse(frame))
    if any(spec or not (name or "a").isidentifier() for _text, name, spec, _conversion in fields):
        yield wrong("phrasings")


def _try_out(pack: Pack) -> None:
    """Much of a pack is only built when the first message needs it."""
    for subject in pack.subjects[:: len(pack.subjects) // TRIED + 1]:
        names = [*subject.place, subject.phenomenon]
        terms = "，".join(map(str, subject.criteria[-1].condition.alternatives[0]))
        for text in f"110kV{''.join(names)}，{terms}", " ".join(map(pack.english.name, names)):
            resume(pack, [text]).judgements  # noqa: B018
