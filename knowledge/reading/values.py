"""Reading the values of facts from stretches of a passage."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from classifiers.text import normalise
from knowledge.conditions import NO, Term, Value
from knowledge.facts import COUNT, Fact
from knowledge.pack import Pack
from knowledge.reading.choices import read_choice
from knowledge.reading.pairs import from_pair
from knowledge.reading.text.mentions import Mention, Span
from knowledge.reading.text.passage import Passage
from knowledge.reading.text.quantities import Quantity
from knowledge.words.lexicon import Role, Word

ENDS_CLAUSE = re.compile(r"#(左右|了)?\W?$")
OPERATIONS: dict[str, Callable[..., float | None]] = {
    "difference": lambda more, less: more - less if more >= less else None,
    "ratio": lambda part, whole: part / whole if whole else None,
    "same": lambda value: value,
    "one_minus": lambda share: 1 - share,
    "one_plus": lambda rise: 1 + rise,
}


@dataclass(frozen=True)
class Reading:
    value: Value
    spans: tuple[Span, ...] = ()  # the words that it rests on
    band: str = ""  # set where only a range was given, and the value stands for all of it


Readings = dict[str, Reading]


def values_of(readings: Mapping[str, Reading]) -> dict[str, Value]:
    return {name: reading.value for name, reading in readings.items()}


def worst_end(fact: Fact, quantity: Quantity) -> Reading:
    """A quantity as a value of the fact. Of a range, the worse end counts."""
    assert fact.measure is not None
    number = quantity.low if fact.lower_is_worse else quantity.high
    factor = 1 if quantity.dimension else fact.measure.factor
    return Reading(number * factor, ((quantity.start, quantity.end),))


def read_values(passage: Passage, span: Span, names: frozenset[str]) -> Readings:
    """What a stretch states of the named facts, and of those that they are worked out from."""
    if (span, names) not in passage.memo:
        passage.memo[span, names] = _read_values(passage, span, names)
    return passage.memo[span, names]


def _read_values(passage: Passage, span: Span, names: frozenset[str]) -> Readings:
    facts = _with_sources(passage.pack, names)
    readings = _read_numbers(passage, span, [fact for fact in facts if fact.measure], names)
    for fact in facts:
        if choice := read_choice(passage, span, fact):
            readings[fact.name] = Reading(choice.values, (choice.span,))
        elif fact.from_pair and (paired := from_pair(passage, span, fact)):
            number, pair = paired
            is_stated = fact.name in readings and readings[fact.name].spans[0] not in pair
            if not is_stated:
                readings[fact.name] = Reading(number, pair)
    return readings


def telling_facts(passage: Passage, span: Span, names: frozenset[str]) -> Readings:
    """Those of the named facts that a stretch states, and that say what kind of defect it is."""
    facts = passage.pack.facts
    telling = frozenset(n for n in names if not facts[n].general and not facts[n].context)
    stated = read_values(passage, span, telling) if telling else {}
    return {name: r for name, r in stated.items() if name in telling and r.value != {NO}}


def wordings(passage: Passage, span: Span, names: frozenset[str]) -> Iterator[list[Span]]:
    """For each fact stated in a stretch, the words that state it, its own name among them."""
    for name, reading in read_values(passage, span, names).items():
        if passage.pack.facts[name].context and name not in names:
            continue
        start = passage.text.find(normalise(name).text, *span)
        yield [*reading.spans, *[(start, start + len(name))] * (start >= 0)]


def combine(pack: Pack, statements: Iterable[Readings]) -> Readings:
    """Merge statements, the later over the earlier, and add what follows from them."""
    stated: Readings = {}
    worked_out: Readings = {}
    for statement in statements:
        stated |= statement
        fresh = set(statement)
        for name, operation, *operands in pack.derived:
            if name in statement or fresh.isdisjoint(operands):
                continue
            known = [source for fact in operands if (source := (worked_out | stated).get(fact))]
            if len(known) < len(operands) or any(source.band for source in known):
                continue
            if (value := OPERATIONS[operation](*(source.value for source in known))) is not None:
                stated.pop(name, None)
                worked_out[name] = Reading(value, tuple(s for k in known for s in k.spans))
                fresh.add(name)
    return with_implied(pack, worked_out | stated)


def with_implied(pack: Pack, readings: Readings) -> Readings:
    readings = dict(readings)
    for condition, effect in pack.implied:
        cause = next((readings[t.fact] for t in condition.terms if t.fact in readings), None)
        if cause is None or not condition.truth(values_of(readings)):
            continue
        if not isinstance(effect, Term):
            readings.setdefault(effect, Reading(frozenset()))
        elif effect.fact not in readings:
            readings[effect.fact] = Reading(frozenset({effect.written}), cause.spans)
        elif isinstance(held := readings[effect.fact].value, frozenset):
            readings[effect.fact] = Reading(held | {effect.written}, readings[effect.fact].spans)
    return readings


def telling_readings(passage: Passage) -> Iterator[Mention]:
    """Measurements that point to a symptom by themselves, as 131度 does to overheating."""
    for quantity, wording in passage.worded_quantities:
        fact = _cued(quantity, wording, _claiming(passage.pack))
        if (
            fact
            and fact.signals
            and quantity.start not in passage.retracted
            and not _is_a_limit(passage, wording)
        ):
            word = Word("", Role.SYMPTOM, frozenset({fact.signals}))
            yield Mention(quantity.start, quantity.end, word, fact.name)


@lru_cache(maxsize=4)
def _claiming(pack: Pack) -> list[Fact]:
    """The facts that may claim a number before any defect is known."""
    return [
        f
        for f in pack.facts.values()
        if f.signals or f.is_helper or f.context or (f.bare is False and not f.from_pair)
    ]


@lru_cache(maxsize=1024)
def _with_sources(pack: Pack, names: frozenset[str]) -> list[Fact]:
    wanted = set(names)
    for name, _, *operands in reversed(pack.derived):
        if name in wanted:
            wanted.update(operands)
    for condition, effect in reversed(pack.implied):
        if (effect.fact if isinstance(effect, Term) else effect) in wanted:
            wanted.update(term.fact for term in condition.terms)
    # Facts that feed nothing, and those of the setting, keep their numbers from being misread.
    feeding = {operand for _, _, *sources in pack.derived for operand in sources}
    return [
        fact
        for fact in pack.facts.values()
        if fact.name in wanted
        or (fact.measure and (fact.context or (fact.is_helper and fact.name not in feeding)))
    ]


def _read_numbers(passage: Passage, span: Span, facts: list[Fact], own: frozenset[str]) -> Readings:
    cued, uncued = defaultdict(list), defaultdict(list)
    for quantity, wording in passage.worded_quantities:
        if not span[0] <= quantity.start < span[1] or _is_a_limit(passage, wording):
            continue
        if fact := _cued(quantity, wording, facts, own):
            cued[fact.name].append(worst_end(fact, quantity))
        elif fact := _uncued(quantity, facts, own):
            uncued[fact.name].append(worst_end(fact, quantity))
    readings = {}
    for name in uncued | cued:
        fact = passage.pack.facts[name]
        several = cued[name] + uncued[name]
        several.sort(key=lambda reading: reading.value, reverse=fact.lower_is_worse)
        readings[name] = several[-1]
        if fact.lowest_is and len(several) > 1:
            readings.setdefault(fact.lowest_is, several[0])
    return readings


def _is_a_limit(passage: Passage, wording: str) -> bool:
    """Whether a number is what a rule or a design asks for, and not a reading."""
    return bool(passage.pack.cues["limit"].search(wording))


def _cued(
    quantity: Quantity, wording: str, facts: list[Fact], own: frozenset[str] = frozenset()
) -> Fact | None:
    alike = [f for f in facts if f.measure and quantity.dimension in (f.measure.dimension, None)]
    named = [fact for fact in alike if fact.named.search(wording)]
    if named:
        return max(named, key=lambda fact: len(fact.name))
    if quantity.dimension is None:
        return next((fact for fact in alike if _takes_unitless(fact, wording, own)), None)
    cued = [fact for fact in alike if fact.cue and fact.cue.search(wording)]
    # Facts with one cue between them, as 全高 and 塔高 have, go to the one that is being graded.
    twins = [fact for fact in cued if fact.name in own and fact.cue == cued[0].cue]
    return next(iter(twins + cued), None)


def _takes_unitless(fact: Fact, wording: str, own: frozenset[str]) -> bool:
    if fact.unitless:
        return bool(re.search(fact.unitless, wording))
    is_wanted = fact.name in own and not fact.context
    return is_wanted and bool(fact.cue and fact.cue.search(wording) and ENDS_CLAUSE.search(wording))


def _uncued(quantity: Quantity, facts: list[Fact], own: frozenset[str]) -> Fact | None:
    alike = [
        fact
        for fact in facts
        if fact.name in own and fact.measure and fact.measure.dimension == quantity.dimension
    ]
    alone = [f for f in alike if f.bare is None and len(alike) == 1 and quantity.dimension != COUNT]
    return next(iter([fact for fact in alike if fact.bare] + alone), None)
