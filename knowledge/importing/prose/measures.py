"""Reading a stretch with a limit in it: which measurement it is of, and in what unit."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from django.utils.translation import gettext as _
from rapidfuzz.fuzz import ratio

from classifiers.text import normalise
from knowledge.conditions import Term, Unit, settle
from knowledge.facts import COUNT, RATIO, Fact
from knowledge.importing.additions import Additions, extended
from knowledge.importing.prose.choices import doubted
from knowledge.importing.prose.figures import MIRRORED, Limit, Limits, dimension_of
from knowledge.importing.prose.language import (
    NUMERALS,
    as_written,
    pattern,
    plain,
    trimmed,
    without_filler,
)
from knowledge.importing.prose.matching import SPECIFIC, USUAL, Fit, best_of, fits
from knowledge.importing.prose.parsed import Statement
from knowledge.importing.prose.vocabulary import Scene
from knowledge.importing.words import words_in
from knowledge.words.lexicon import Role

LONGEST_NAME = 12
ALIKE = 65  # percent, between a new name and a fact's
TIME, RESISTANCE = "time", "resistance"


class Measurer:
    def __init__(self, scene: Scene, source: str) -> None:
        self.scene, self.pack, self.figures = scene, scene.pack, scene.vocabulary.figures
        self._source = unicodedata.normalize("NFKC", source)
        self._new: dict[str, Fact] = {}

    def read(self, text: str, earlier: Sequence[Statement]) -> Statement | None:
        readings = (
            self._named(text, limits) or self._elided(text, limits, earlier)
            for limits in self.figures.limits(plain(text))
        )
        return min(filter(None, readings), key=lambda statement: statement.cost, default=None)

    def read_new(self, text: str) -> Statement | None:
        """A measurement that the pack has no fact for, named by the words before its limit."""
        grammar = words_in("grammar")
        for limits in self.figures.limits(plain(text))[::-1]:
            words = [word for word in map(trimmed, limits.rest.split()) if without_filler(word)]
            is_a_name = all(not pattern("no_name").search(word) for word in words)
            words = [as_written(word, text) for word in words] or self._unnamed()
            is_share = len(words) == 2 and limits.between.endswith("的") and self._is_ratio(limits)
            name = grammar["share"].format(*words) if is_share else "".join(words)
            if not is_a_name or limits.is_bare or not 1 < len(name) <= LONGEST_NAME:
                continue
            if self._qualifies(name) or self._is_a_slip(limits.unit):
                continue
            if likely := self._cued(limits):
                return doubted(self._statement(text, likely, limits))
            statement = self._statement(text, self._invented(name, words[0], limits), limits)
            if (words[1:] and not is_share) or self._may_be_known(name, limits):
                flag = _("“%(fact)s”是新的测量项，请核对它是不是已有的某一项。")
                statement = replace(statement, flags=(*statement.flags, flag % {"fact": name}))
            return replace(statement, cost=statement.cost + 3 + 0.5 * len(name))
        return None

    def _qualifies(self, name: str) -> bool:
        """Whether it is a fact of the row with a proviso, as 夜间热点温度 is."""
        return any(
            other in name and (self.scene.likelihood[other] > 1 or not self.scene.setting.equipment)
            for other in self.pack.facts
            if other != name and len(other) >= SPECIFIC
        )

    def _is_a_slip(self, unit: str) -> bool:
        """One unheard-of letter is likelier a misprint, as in 8O℃, than a unit."""
        return len(unit) == 1 and self.figures.measure(unit).dimension == unit

    def _unnamed(self) -> list[str]:
        """What a limit by itself is of: 排气温度 in a row about 排气温度高."""
        phenomenon = self.scene.setting.phenomenon
        measured = pattern("too_much").sub("", phenomenon)
        is_named = measured != phenomenon and len(measured) > 1
        return [measured if is_named else phenomenon + words_in("grammar")["unnamed"]] * bool(
            phenomenon
        )

    def _is_ratio(self, limits: Limits) -> bool:
        return dimension_of(self.figures, limits) == RATIO

    def _takes(self, fact: Fact, limits: Limits) -> bool:
        dimension = dimension_of(self.figures, limits)
        return fact.measure is not None and dimension in (fact.measure.dimension, None)

    def _named(self, text: str, limits: Limits) -> Statement | None:
        scene = self.scene
        said = f"{limits.rest} {limits.unit}{'>' * bool(limits.between)}".translate(NUMERALS)
        options = [
            fit
            for fit in fits(scene, said, scene.residue(limits.rest))
            if not fit.phrase.term and not fit.denials and self._takes(fit.phrase.fact, limits)
            if not scene.is_new_trade or self._is_in_any_trade(fit, limits)
        ]
        if not options:
            return None
        fit, doubts = best_of(scene, text, options)
        statement = self._statement(text, fit.phrase.fact, limits)
        cost = statement.cost + fit.cost + 3 * len(doubts)
        return replace(statement, flags=doubts + statement.flags, cost=cost)

    def _is_in_any_trade(self, fit: Fit, limits: Limits) -> bool:
        """轴承温度 is a measurement of its own, though 温度 alone is the pack's."""
        words = without_filler(limits.rest).translate(NUMERALS)
        letters = self.scene.vocabulary.letters[fit.phrase.fact.name]
        is_telling = fit.is_literal or fit.likelihood or len(words) > 2 or not words.isalpha()
        is_symbol = fit.phrase.text == words < "\u4e00"
        return len(fit.phrase.text) >= SPECIFIC or bool(
            set(words) <= letters and (is_telling or is_symbol)
        )

    def _elided(self, text: str, limits: Limits, earlier: Sequence[Statement]) -> Statement | None:
        if self.scene.residue(limits.rest).strict or not (limits.unit or earlier):
            return None
        is_empty = not without_filler(limits.rest)
        options = self._meant_by_unit(limits) or self._carried(limits, earlier, is_empty)
        options = options or self._likeliest(limits)
        if not options:
            return None
        statement = replace(self._statement(text, options[0], limits), is_elided=True)
        return doubted(statement) if options[1:] else replace(statement, cost=statement.cost + 0.3)

    def _meant_by_unit(self, limits: Limits) -> list[Fact]:
        """As kV means the voltage class."""
        factor = self.figures.measure(limits.unit).factor if limits.unit else 0
        return [
            fact
            for fact in self.pack.facts.values()
            if fact.context and fact.bare and fact.measure and self._takes(fact, limits)
            if factor >= fact.measure.factor or (factor and fact.name != self.pack.voltage_fact)
        ]

    def _carried(self, limits: Limits, earlier: Sequence[Statement], is_empty: bool) -> list[Fact]:
        """The measurement just spoken of, or the one that followed the same fact before."""
        facts = (self._new if is_empty else {}) | self.pack.facts
        alike = [s.fact for s in earlier if s.fact in facts and self._takes(facts[s.fact], limits)]
        is_a_case = alike and facts[alike[-1]].context and limits.alternatives[0][0].op != "="
        if is_a_case and any(term.op == "=" for term in earlier[-1].terms):  # 220V系统大于40V
            alike = [name for name in alike if name != alike[-1]]
        is_headed = alike and any(s.fact == alike[-1] and not s.terms for s in earlier)
        if not alike or alike[-1] == earlier[-1].fact or is_headed:
            return [facts[name] for name in alike[-1:]]
        echoes = [b.fact for a, b in pairwise(earlier) if a.fact == earlier[-1].fact]
        names = [name for name in echoes if name in alike] or alike[::-1]
        return [facts[name] for name in dict.fromkeys(names)]

    def _likeliest(self, limits: Limits) -> list[Fact]:
        likelihood, facts, uses = self.scene.likelihood, self.pack.facts, self.scene.vocabulary.uses

        def merit(fact: Fact) -> tuple[int, bool]:
            return likelihood[fact.name], normalise(fact.unit).text == limits.unit

        alike = [facts[name] for name in likelihood if self._takes(facts[name], limits)]
        alike = sorted(alike, key=lambda fact: -uses[fact.name])
        phenomenon = normalise(self.scene.setting.phenomenon).text
        has_own_name = without_filler(limits.rest) or phenomenon not in self.pack.lexicon.words
        is_foreign = not any(likelihood[fact.name] > 1 for fact in alike)
        if not limits.unit or (is_foreign and has_own_name):
            return []
        best = [fact for fact in alike if merit(fact) == max(map(merit, alike))]
        return [fact for fact in best if USUAL * uses[fact.name] > uses[best[0].name]]

    def _cued(self, limits: Limits) -> Fact | None:
        """The row's own measurement, where chat would take these words for it."""
        wording = limits.rest.strip().replace(" ", "") + f"#{limits.unit}"
        facts = [f for f in self._likeliest(limits) if f.cue and f.cue.search(wording)]
        is_qualified = any(normalise(fact.name).text in wording for fact in facts)
        return None if is_qualified else next(iter(facts), None)

    def _may_be_known(self, name: str, limits: Limits) -> bool:
        scene = self.scene
        alike = [fact.name for fact in self.pack.facts.values() if self._takes(fact, limits)]
        if not scene.setting.equipment or any(ratio(name, other) >= ALIKE for other in alike):
            return True
        measured = (other for other, fact in self.pack.facts.items() if fact.measure)
        return any(scene.likelihood[other] > 1 for other in measured)

    def _invented(self, name: str, called: str, limits: Limits) -> Fact:
        unit = self._spelling(limits.unit)
        if name in self.pack.facts and self._takes(self.pack.facts[name], limits):
            return self.pack.facts[name]
        if name in self.pack.facts:
            name = f"{name}({unit or '#'})"
        is_whole = all(limit.written.isdigit() for terms in limits.alternatives for limit in terms)
        measure = (
            self.figures.measure(limits.unit) if unit else Unit(COUNT if is_whole else RATIO, 1)
        )
        return self._new.setdefault(
            name, Fact(name, {}, re.compile(re.escape(called)), unit, measure)
        )

    def _statement(self, text: str, fact: Fact, limits: Limits) -> Statement:
        assert fact.measure is not None
        is_reversed = limits.by_speed and fact.measure.dimension != TIME
        alternatives = tuple(
            tuple(self._term(fact, limit, is_reversed) for limit in terms)
            for terms in limits.alternatives
        )
        flags = tuple(self._doubts(text, fact, limits, alternatives[0][0]))
        notes = (_("“%(words)s”按包含本数理解。") % {"words": text},) * limits.is_vague
        needs = self._needs(fact, limits)
        return Statement(
            text,
            fact.name,
            alternatives,
            flags=flags,
            notes=notes,
            needs=needs,
            cost=3 * len(flags),
        )

    def _term(self, fact: Fact, limit: Limit, is_reversed: bool) -> Term:
        assert fact.measure is not None
        op, written = MIRRORED.get(limit.op, limit.op) if is_reversed else limit.op, limit.written
        is_plain = fact.measure.dimension in (COUNT, RATIO)
        measure = self.figures.measure(limit.unit) if limit.unit else fact.measure
        unit = fact.unit if measure == fact.measure else self._spelling(limit.unit)
        if is_plain and (not limit.unit or measure.factor == 1) and fact.name not in self._new:
            measure, unit = Unit(measure.dimension, 1), fact.unit * fact.is_count
        elif self._is_milliohms(fact, limit):
            unit = words_in("grammar")["milliohm"]
            measure = self.figures.measure(unit)
        return Term(fact.name, op, written, unit, settle(float(Fraction(written)) * measure.factor))

    def _is_milliohms(self, fact: Fact, limit: Limit) -> bool:
        """Text is matched in lower case, where mΩ and MΩ are one."""
        return limit.unit == "mω" and "mΩ" in self._source and fact.unit != "MΩ"

    def _spelling(self, unit: str) -> str:
        """As the source writes it."""
        found = re.search(rf"(?<![a-zA-Z]){re.escape(unit)}", self._source, re.IGNORECASE)
        return {"°c": "℃"}.get(unit) or (found[0] if found else unit)

    def _doubts(self, text: str, fact: Fact, limits: Limits, term: Term) -> Iterator[str]:
        assert fact.measure is not None and term.number is not None
        about, dimension = {"words": text}, fact.measure.dimension
        if limits.is_bare and not (fact.is_count or fact.context):
            yield _("“%(words)s”没有说是大于还是小于。") % about
        is_share = dimension == RATIO and (not fact.unit or "/" in term.written or term.number <= 1)
        if not limits.unit and not fact.is_count and not is_share and term.number:
            yield _("“%(words)s”没有写单位。") % about
        is_rate = pattern("rate").search(text) and not pattern("interval").search(text)
        if dimension == TIME and is_rate and not limits.by_speed:
            yield _("“%(words)s”没有说是更快还是更慢。") % about
        # 超过初始值20% is 1.2 times it, and 超过初始值的120% is too.
        is_multiple = fact.from_pair == "ratio" or any(r[0] == fact.name for r in self.pack.derived)
        is_offset = term.number < (1 if term.op[0] == ">" else 0.5) and limits.unit == "%"
        is_change = fact.from_pair in ("change", "drop")
        if (is_multiple and is_offset and pattern("reference").search(limits.between)) or (
            is_change and pattern("share_of").search(limits.between)
        ):
            yield _("“%(words)s”可能指差值，也可能指比值。") % about
        is_two_sided = any(
            limit.written.startswith("-") or limit.op == "!="
            for terms in limits.alternatives
            for limit in terms
        )
        vocabulary = self.scene.vocabulary
        if is_two_sided and vocabulary.uses[fact.name] and fact.name not in vocabulary.signed:
            yield _("“%(words)s”也管到负值，而已有的判据只用正值，请核对。") % about
        if any(self._is_milliohms(fact, terms[0]) for terms in limits.alternatives):
            yield _("对话中的 mΩ 会被当作 MΩ，巡检人员需要写“毫欧”。")

    def _needs(self, fact: Fact, limits: Limits) -> Additions:
        units = {limit.unit for terms in limits.alternatives for limit in terms}
        lacking = [
            self.figures.declared(u) for u in sorted(units) if u and u not in self.pack.units
        ]
        needs: Additions = {"language": {"units": lacking}} if lacking else {}
        if fact.name not in self._new:
            return needs
        name = fact.name.partition("(")[0]
        entry = {
            "ask": f"{name}是多少 {fact.unit}".strip() + "？",
            "cue": f"{fact.named.pattern}[^#]*#",
        }
        symptoms = self.pack.lexicon.spell(self.scene.setting.phenomenon, Role.SYMPTOM)
        is_distinct = not any(name in other for other in self.pack.facts) and len(name) > 2
        if symptoms and is_distinct:
            entry["signals"] = min(symptoms[0].terms)
        return extended(needs, {"facts": {"facts": {fact.name: entry}}})
