"""A pack's terms, conditions and rows in the active language."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from assistant.replies.shape import Clause
from classifiers.text import is_chinese
from knowledge.conditions import NO, YES, Condition, Term
from knowledge.english.naming import is_english, named
from knowledge.pack import Criterion, Pack

COMPARISONS = {
    "=": gettext_noop("{fact}为{value}"),
    "!=": gettext_noop("{fact}不是{value}"),
    "<": gettext_noop("{fact}小于{value}"),
    "<=": gettext_noop("{fact}不超过{value}"),
    ">": gettext_noop("{fact}大于{value}"),
    ">=": gettext_noop("{fact}不低于{value}"),
}


def language_of(text: str) -> str:
    """For the command line, which has no setting to go by."""
    return "zh-hans" if is_chinese(text) else "en"


def source_of(clause: Clause, name: Callable[[str], str]) -> str:
    """Its standard, and its number unless its id ends in that."""
    number = "" if clause["id"].endswith(clause["clause"]) else name(clause["clause"])
    return f"{name(clause['standard'])} {number}".strip()


def phrase(pack: Pack, terms: Iterable[str]) -> str:
    """Terms side by side, as in 油浸变压器油箱渗漏油."""
    return (" " * is_english()).join(named(pack, term) for term in terms if term)


def listing(words: Iterable[str]) -> str:
    return _("、").join(words)


def sentences(parts: Iterable[str]) -> str:
    return (" " * is_english()).join(filter(None, parts))


def labelled(label: str, value: str) -> str:
    return _("{label}：{value}").format(label=label, value=value)


def term_in_words(pack: Pack, term: Term) -> str:
    fact = named(pack, term.fact)
    if term.written in (YES, NO):
        return (
            fact
            if (term.written == YES) == (term.op == "=")
            else _("“{fact}”不成立").format(fact=fact)
        )
    if term.number is None:
        value = named(pack, term.written)
    else:
        value = term.written + named(pack, term.unit)
    return _(COMPARISONS[term.op]).format(fact=fact, value=value)


def terms_in_words(pack: Pack, terms: Iterable[Term]) -> str:
    return _("，且").join(term_in_words(pack, term) for term in terms)


def condition_in_words(pack: Pack, condition: Condition) -> str:
    return _("；或").join(terms_in_words(pack, terms) for terms in condition.alternatives)


def summary(pack: Pack, row: Criterion) -> str:
    return _summary(pack, row, get_language())


@lru_cache(maxsize=4096)
def _summary(pack: Pack, row: Criterion, language: str) -> str:
    fields = filter(None, (row.equipment, row.component, row.part, row.phenomenon))
    what = " · ".join(listing(named(pack, name) for name in field.split(";")) for field in fields)
    if row.condition.terms:
        what = _("{what}（{when}）").format(what=what, when=condition_in_words(pack, row.condition))
    return labelled(what, named(pack, row.level))
