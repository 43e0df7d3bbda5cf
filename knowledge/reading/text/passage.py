"""A text with its words, quantities, clauses and negations found."""

import re
from bisect import bisect_right
from collections.abc import Collection, Hashable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any

from knowledge.pack import Pack
from knowledge.reading.listed import Listed, Lookup
from knowledge.reading.text.mentions import Mention, Span, find_mentions, overlap, prepare
from knowledge.reading.text.negation import HIDDEN, by_role, negated_spans
from knowledge.reading.text.quantities import Quantity, find_quantities
from knowledge.words.lexicon import Role

NUMBER_REACH = 14  # characters, as in 2634 SF6断路器
AROUND_ROUTINE = 4  # characters, as in 已通知厂家
CLAUSE_END = re.compile(r"[,;。!?\n]|(?<!\d)\.")


class Passage:
    """Positions are in the normalised text. `retracted` holds the starts of withdrawn words."""

    def __init__(
        self,
        pack: Pack,
        source: str,
        retracted: Collection[int] = (),
        inventory: Lookup | None = None,
    ) -> None:
        self.pack, self.retracted = pack, retracted
        self.memo: dict[Hashable, Any] = {}  # for what other modules work out from it
        self.normalised, mended = prepare(
            pack, inventory.spelled_out(source) if inventory else source
        )
        self.text = self.normalised.text
        self._clause_starts = [0, *(end.end() for end in CLAUSE_END.finditer(self.text))]
        self.words = find_mentions(pack, self.normalised, mended)
        self._by_role = by_role(self.text, self.words)
        self._negations = negated_spans(pack, self.text, self.words, self.clause)
        stated = [m for m in self.words if m.start not in retracted]
        live = [m for m in stated if not self.is_negated(m.start)]
        things = [m for m in live if m.word.role is Role.THING]
        self.things = [m for m in things if not self._is_shorthand(m, things)]
        self.symptoms = [m for m in live if m.word.role is Role.SYMPTOM]
        self.works = [m for m in live if m.word.role is Role.WORK]
        self.denied = [m for m in stated if self.is_negated(m.start)]
        self.equipment = [m for m in self.things if m.terms & pack.lexicon.equipment]
        self.listed: Mapping[int, Listed] = inventory.listed(self, source) if inventory else {}

    @cached_property
    def quantities(self) -> list[Quantity]:
        return find_quantities(self.pack, self.text)

    @cached_property
    def worded_quantities(self) -> list[tuple[Quantity, str]]:
        """Each quantity with its clause, cut at the like quantities on either side of it."""
        worded = []
        for quantity in self.quantities:
            start, end = self.clause(quantity.start)
            alike = [q for q in self.quantities if q.dimension == quantity.dimension is not None]
            start = max([start, *(q.end for q in alike if q.end <= quantity.start)])
            end = min([end, *(q.start for q in alike if q.start >= quantity.end)])
            sides = self.text[start : quantity.start], self.text[quantity.end : end]
            worded.append((quantity, quantity.shape.join(side.replace("#", "") for side in sides)))
        return worded

    @cached_property
    def voltages(self) -> list[Quantity]:
        wanted = self.pack.facts[self.pack.voltage_fact].measure
        assert wanted is not None
        return [
            quantity
            for quantity in self.quantities
            if quantity.dimension == wanted.dimension and quantity.high >= wanted.factor
        ]

    @cached_property
    def is_about_grid(self) -> bool:
        objects = self.pack.lexicon.job_objects | self.pack.lexicon.equipment
        named = any(m.terms & objects and m.end - m.start > 1 for m in self.words)
        is_on_site = self.has("site") and not self.has("off_topic") and not self.has("private")
        return self.has("grid") or is_on_site or (named and not self._is_household())

    @cached_property
    def is_summed_up_as_normal(self) -> bool:
        """Whether it ends by saying that all is well, of nothing named and with no "but"."""
        return self._is_all_well(self.clauses[-1]) and not self.has("contrast")

    @property
    def span(self) -> Span:
        return 0, len(self.text)

    @property
    def clauses(self) -> list[Span]:
        return [self.clause(start) for start in self._clause_starts if start < len(self.text)]

    def has(self, cue: str, span: Span | None = None) -> bool:
        """Whether a cue of the pack is in the text, and not negated."""
        found = self.pack.cues[cue].finditer(self.text, *(span or self.span))
        return any(self.denial_before(match.start()) is None for match in found)

    def clause(self, position: int) -> Span:
        index = bisect_right(self._clause_starts, position)
        ends = self._clause_starts[index : index + 1] or [len(self.text)]
        return self._clause_starts[index - 1], ends[0]

    def turn(self, position: int) -> Span:
        end = self.text.find("\n", position)
        return self.text.rfind("\n", 0, position) + 1, len(self.text) if end < 0 else end

    def turns(self, span: Span) -> Iterator[Span]:
        """A stretch, cut where one message ends and the next begins."""
        start, end = span
        while start < end:
            stop = min(end, self.turn(start)[1])
            yield start, stop
            start = stop + 1

    def is_negated(self, position: int) -> bool:
        return any(start <= position < end for start, end in self._negations)

    def has_negation(self, span: Span) -> bool:
        return bool(self.pack.cues["negation"].search(self._by_role, *span)) or any(
            m.word.role is Role.SYMPTOM
            and span[0] <= m.start < span[1]
            and self.pack.cues["negation"].match(self.text, m.start)
            for m in self.words
        )

    def denial_before(self, position: int) -> int | None:
        """Where the wording that negates this position starts, even inside a longer word."""
        for cue in self.pack.cues["negation"].finditer(self.text, max(0, position - 3), position):
            is_hidden = HIDDEN in self._by_role[cue.start() : position]
            if cue.end() == position and not is_hidden:
                return cue.start()
        return position if self.is_negated(position) else None

    def is_asserted(self, span: Span) -> bool:
        """Whether wording says how things are now: not a question, a supposition or the past."""
        doubts = self.pack.cues["unasserted"].finditer(self.text, self.clause(span[0])[0])
        is_doubted = any(doubt.start() < span[1] for doubt in islice(doubts, 1))
        return not is_doubted and not self.pack.cues["asking_after"].match(self.text, span[1])

    def asset_of(self, equipment: Mention) -> str | None:
        """The number written just before a piece of equipment, as in 2号主变."""
        return self._asset_numbers.get(equipment.start)

    def is_another_asset(self, thing: Mention) -> bool:
        """Whether like equipment with another number was named before."""
        earlier = {
            self.asset_of(m)
            for m in self.equipment
            if m.start < thing.start and m.terms & thing.terms
        }
        return bool(earlier - {None}) and self.asset_of(thing) not in (None, *earlier)

    def is_called_normal(self, position: int) -> bool:
        """Whether what stands here is said to be in order, and not only something beside it."""
        end = self.clause(position)[1]
        is_cleared = self.has("normal", (position, end)) or self._is_all_well(self.clause(end))
        return is_cleared or self.is_summed_up_as_normal

    def is_reassuring(self, span: Span) -> bool:
        """Whether a stretch says that something is in order."""
        return self.has("normal", span) or any(overlap(m.span, span) for m in self.denied)

    def is_one_more_absence(self, span: Span) -> bool:
        """Whether a stretch adds something unknown to a list of what was not found: 无覆冰."""
        return bool(self.pack.cues["none_seen"].search(self.text, *span)) and self.is_reassuring(
            self.span
        )

    def has_loose_negation(self, span: Span) -> bool:
        """Whether something is denied that is no symptom, as in 推不上去 or 跟平时不一样."""
        return any(
            span[0] <= start < span[1]
            and not any(
                overlap(m.span, (start - 1, end))
                for m in self.denied
                if m.word.role is not Role.THING
            )
            and not self.pack.cues["harmless"].match(self.text, start)
            and not self.is_one_more_absence((start - 1, start))
            for start, end in self._negations
        )

    def is_routine(self, span: Span) -> bool:
        """Whether a stretch only tells of the round or of reporting, with little else."""
        unread = self.unread(span)
        rest = self.pack.cues["routine"].sub("", unread)
        return rest != unread and len(rest) <= AROUND_ROUTINE

    def is_major(self, thing: Mention) -> bool:
        return not thing.terms <= self.pack.lexicon.minor

    def is_part(self, thing: Mention) -> bool:
        return self.is_major(thing) and not thing.terms <= self.pack.lexicon.equipment

    def unread(self, span: Span) -> str:
        """The letters and characters in a stretch that are no known word or number."""
        return re.sub(r"[\W\d_号]", "", self._by_role[slice(*span)])

    @cached_property
    def _asset_numbers(self) -> dict[int, str]:
        """A number reaches over like names, but not over a symptom or other equipment."""
        numbers, barriers = {}, {*self.equipment, *self.symptoms}
        named = sorted(self.things + self.symptoms, key=lambda mention: mention.start)
        for index, thing in enumerate(named):
            before = named[max(0, index - NUMBER_REACH) : index]
            ends = [m.end for m in before if m in barriers and m.terms.isdisjoint(thing.terms)]
            start = max([self.clause(thing.start)[0], thing.start - NUMBER_REACH, *ends])
            if found := self.pack.cues["asset_number"].findall(self.text, start, thing.start + 1):
                numbers[thing.start] = found[-1].strip("#号")
        return numbers

    def _is_all_well(self, clause: Span) -> bool:
        """Whether a clause says that all is well, and names nothing that it is said of."""
        cues = self.pack.cues
        rest = cues["overall"].sub("", cues["normal"].sub("", self.text[slice(*clause)]))
        return self.has("normal", clause) and not re.search(r"\w", rest)

    def _is_shorthand(self, thing: Mention, things: list[Mention]) -> bool:
        """One unnumbered character after another name, as in DTU柜 or 液压杆, names nothing new."""
        kinds = self.pack.lexicon.equipment
        if thing.end - thing.start > 1 or thing.terms.isdisjoint(kinds) or not thing.terms <= kinds:
            return False
        is_numbered = self.pack.cues["numbered"].search(self.text, 0, thing.start)
        return not is_numbered and any(
            m.end == thing.start or (m.start < thing.start and m.terms & kinds) for m in things
        )

    def _is_household(self) -> bool:
        """Equipment that a home or a car has too, said to be someone's own."""
        everyday = self.pack.cues["everyday"].fullmatch
        common = all(everyday(m.word.spelling) for m in self.equipment)
        return self.has("private") and common and not self.has("asset_number")
