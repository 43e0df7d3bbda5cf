"""Criteria in prose, read into conditions. docs/importing.md states the rules in words."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from django.utils.translation import gettext as _

from classifiers.text import normalise
from knowledge.conditions import Condition, PackError, Term
from knowledge.importing.additions import extended
from knowledge.importing.prose.clauses import AND, OR, Divider
from knowledge.importing.prose.language import pattern
from knowledge.importing.prose.logic import Joiner, is_possible, is_sound
from knowledge.importing.prose.parsed import (
    Alternatives,
    Parsed,
    Setting,
    Statement,
    Unread,
    question,
)
from knowledge.importing.prose.vocabulary import SAME_PART, Scene, Vocabulary, vocabulary_of
from knowledge.importing.words import words_in
from knowledge.pack import Pack
from knowledge.words.patterns import any_of

__all__ = ["Parsed", "Setting", "read_condition"]

LONGEST = 600  # characters
NOWHERE = Setting()


def read_condition(pack: Pack, prose: str, setting: Setting = NOWHERE) -> Parsed:
    """The condition that all of the prose states or, failing that, a question in its words."""
    formal = _formal(pack, prose)
    if formal and all(term.fact in pack.facts for term in formal.terms):
        return Parsed(prose.strip())
    try:
        return _read(Scene(vocabulary_of(pack), setting), prose)
    except Unread as unread:
        if formal and not any(pattern("no_name").search(term.fact) for term in formal.terms):
            return Parsed(prose.strip())
        flag = _("没有读懂“%(words)s”，整句改为向巡检人员提问。")
        return question(prose, *_shown([flag % {"words": str(unread) or prose[:LONGEST]}]))


def _formal(pack: Pack, prose: str) -> Condition | None:
    """Prose that is already a condition, with each known fact used as the pack defines it."""
    try:
        condition = Condition.parse(prose, pack.units)
    except PackError:
        return None

    def is_apt(term: Term) -> bool:
        if not (fact := pack.facts.get(term.fact)):
            return True
        if fact.measure is None:
            return term.written in fact.values or (fact.is_yes_no and term.number is None)
        unit = pack.units.get(normalise(term.unit).text)
        is_plain = not fact.unit or fact.unit == "%"
        return term.number is not None and (
            unit.dimension == fact.measure.dimension if unit else is_plain
        )

    return condition if all(map(is_apt, condition.terms)) else None


def _read(scene: Scene, prose: str) -> Parsed:
    if len(prose) > LONGEST:
        raise Unread(prose[:20] + "…")
    text, stated = _prepared(scene.vocabulary, prose), ""
    for kind, name in ((OR, "any_of"), (AND, "all_of")):
        text, count = pattern(name).subn("", text)
        stated = kind if count else stated
    divider, joiner = Divider(scene, prose), Joiner(scene.pack, stated)
    alternatives = tuple(map(_pruned, joiner.join(divider.items(text))))
    statements = divider.statements
    used = {term.fact for terms in alternatives for term in terms}
    for statement in statements:  # a measurement with no limit, or a symptom with no row
        is_idle = statement.fact and statement.fact not in used and not statement.is_elided
        if is_idle or (not used and not scene.setting.phenomenon):
            raise Unread(statement.text)
    if not all(map(is_possible, alternatives)):
        raise Unread(prose)
    flags = [flag for statement in statements for flag in statement.flags] + joiner.flags
    doubt = _("“%(words)s”是按必须满足的条件理解的，也可能只是描述，请核对。")
    flags += (doubt % {"words": words} for words in _descriptions(scene, statements, alternatives))
    if not is_sound(alternatives):
        flags.append(_("读出的条件里有多余的部分，请核对。"))
    return Parsed(
        " | ".join(" & ".join(map(_written, terms)) for terms in alternatives),
        _shown(flags),
        _shown(note for statement in statements for note in statement.notes),
        extended({}, *(statement.needs for statement in statements)),
    )


def _descriptions(
    scene: Scene, statements: list[Statement], alternatives: Alternatives
) -> Iterator[str]:
    """Words that may only describe the defect, so that to demand them would miss cases of it.

    They are a degree (轻微变形，能操作到位) or an opening (壳体开裂且漏液) that the row's defect
    is not known to be graded by.
    """
    demanded = {term for terms in alternatives if terms[1:] for term in terms}
    for statement in statements if scene.is_familiar else ():
        for term in demanded.intersection(statement.terms):
            likelihood, fact = scene.likelihood[term.fact], scene.pack.facts.get(term.fact)
            is_a_degree = term.op == "=" and pattern("degree").fullmatch(term.written)
            is_an_opening = statement is statements[0] and term.number is None
            is_foreign = likelihood < 2 and not (fact and fact.context)
            if (is_a_degree and likelihood < SAME_PART) or (is_an_opening and is_foreign):
                yield statement.text


def _prepared(vocabulary: Vocabulary, prose: str) -> str:
    text = normalise(prose).text.strip()
    for finder, replacement in _rewrites(vocabulary):
        text = finder.sub(replacement, text)
    return vocabulary.figures.share_units(text.strip(",;。.:"))


@lru_cache(maxsize=2)
def _rewrites(vocabulary: Vocabulary) -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile(finder.replace("#", f"(?:{vocabulary.figures.shape})")), replacement)
        for finder, replacement in words_in("grammar")["rewrites"]
    ]


def _pruned(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    """渗油，未形成油滴 says no more than 渗油."""
    chosen = {term.fact for term in terms if term.op == "=" and term.number is None}
    kept = tuple(term for term in terms if term.op != "!=" or term.fact not in chosen)
    return kept if is_possible(terms) else terms


def _shown(messages: Iterable[str]) -> list[str]:
    """With the words that they quote spelled as people spell them."""
    signs = words_in("grammar")["shown"]
    return list(dict.fromkeys(re.sub(any_of(signs), lambda s: signs[s[0]], m) for m in messages))


def _written(term: Term) -> str:
    return f"{term.fact} {term.op} {term.written} {term.unit}".strip()
