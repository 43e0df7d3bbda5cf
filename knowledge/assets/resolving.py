"""Which asset each piece of equipment in a passage is. Nothing is guessed."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from knowledge.assets import spelling
from knowledge.assets.catalogue import Candidate, Catalogue, Named, candidate
from knowledge.reading.listed import Listed
from knowledge.reading.text.mentions import Mention, Span
from knowledge.reading.text.passage import Passage

Stations = frozenset[int] | None
FIGURES = "0123456789-"
REACH = 30  # characters of a name before the word for its equipment
MOST_MENTIONS = 40  # bounds the queries for one message


def listed(
    catalogue: Catalogue, stations: Stations, passage: Passage, source: str
) -> dict[int, Listed]:
    found: dict[int, Listed] = {}
    last: tuple[frozenset[str], list[Candidate], bool] | None = None
    for mention, kinds in list(_anchors(passage))[:MOST_MENTIONS]:
        said = _Said(catalogue, passage, source, mention, kinds)
        candidates, is_placed = said.candidates(stations)
        if not candidates and last and last[0] & kinds and not said.is_numbered:
            _kinds, candidates, is_placed = last  # 主变 again, after 1号主变
        if candidates or not last or last[0] & kinds:
            last = kinds, candidates, is_placed
        if candidates and (known := said.weighed(candidates, is_placed)):
            found[mention.start] = known
    return found


def _anchors(passage: Passage) -> Iterator[tuple[Mention, frozenset[str]]]:
    """Equipment, and a job's object that begins with its equipment, as 主变保护 does."""
    lexicon = passage.pack.lexicon
    for thing in passage.things:
        text = passage.text[slice(*thing.span)]
        heads = (lexicon.words.get(text[:end]) for end in range(len(text) - 1, 1, -1))
        words = [
            *(heads if passage.works and thing.terms & lexicon.job_objects else ()),
            thing.word,
        ]
        named = (word.terms & lexicon.equipment for word in words if word)
        if kinds := next(filter(None, named), None):
            yield thing, kinds


class _Said:
    """What the inspector said of one piece of equipment."""

    def __init__(
        self,
        catalogue: Catalogue,
        passage: Passage,
        source: str,
        mention: Mention,
        kinds: frozenset[str],
    ) -> None:
        self.catalogue, self.passage, self.source = catalogue, passage, source
        self.mention, self.kinds = mention, kinds
        self.named = catalogue.stations_in(source)
        self.at = self._in_source(mention.start)
        start = max(passage.clause(mention.start)[0], mention.start - REACH)
        self.label = spelling.label(passage.pack, passage.text[start : mention.start])
        self.is_numbered = bool(passage.asset_of(mention) or self.label[-1:].isdigit())
        others = [m for m in passage.equipment if m.terms.isdisjoint(kinds) or passage.asset_of(m)]
        before = (*passage.symptoms, *passage.works)
        self.stretch: Span = (
            max((m.end for m in before if m.end <= mention.start), default=0),
            min((m.start for m in others if m.start > mention.start), default=len(passage.text)),
        )

    def candidates(self, stations: Stations) -> tuple[list[Candidate], bool]:
        """Those that the words fit, and whether it is certain where they stand."""
        for (start, end), asset in self.catalogue.codes_in(self.source).items():
            if start <= self.at < end or (end <= self.at <= end + 2) or self._is_before(start):
                return [candidate(asset)], True
        named = self._stations_named()
        ahead = self.label.rstrip(FIGURES)
        lines = [name for name in (*(each.text for each in named), ahead) if spelling.is_line(name)]
        for place in named:
            found = self._on_the_line(self._called(place.ids), lines) if place.ids else []
            if found or not place.is_line:
                return found, True
        # What reads as a line may be a bay, as in 城东线1101开关.
        found = [c for c in self._called(stations) if not lines or _is_on(c, lines)]
        return found, stations is not None

    def weighed(self, candidates: list[Candidate], is_placed: bool) -> Listed | None:
        """What the candidates share, less what the inspector said otherwise."""
        voltages, is_said = self._voltages()
        text = self.passage.text[slice(*self.stretch)]

        def may_be(each: Candidate) -> frozenset[str]:
            profiles = self.passage.pack.content["equipment"]
            lacks = {kind: profiles.get(kind, {}).get("lacks") for kind in each.kinds & self.kinds}
            return frozenset(k for k, p in lacks.items() if not (p and self._asserts(p)))

        def agrees(each: Candidate) -> bool:
            is_at_voltage = not voltages or each.kilovolts in (None, *voltages)
            return is_at_voltage and bool(may_be(each))

        agreeing = [each for each in candidates if agrees(each)]
        if not agreeing and not is_placed:
            return None
        fitting = agreeing or candidates
        if phase := spelling.phase(text):
            phases = ("", phase)
            fitting = [c for c in fitting if not c.asset or spelling.phase(c.asset.name) in phases]
        if not fitting:
            return None
        count = sum(each.count_alike for each in fitting)
        return Listed(
            asset=fitting[0].asset if count == 1 else None,
            count=count,
            kinds=frozenset().union(*map(may_be, fitting)),
            known_kinds=frozenset().union(*(c.kinds for c in fitting if len(c.kinds) == 1)),
            kilovolts=None if is_said else _shared(fitting, lambda each: each.kilovolts),
            standard=_shared(fitting, lambda each: each.standard) or "",
            differs=not agreeing,
        )

    def _called(self, stations: Stations) -> list[Candidate]:
        """By the longest name that the words end in, or else by the dispatch number."""
        if stations is not None and not stations:
            return []
        label, keys = self.label, self.catalogue.keys
        starts = [
            i
            for i in range(len(label))
            if not re.match(r"[\d-][\d-]", label[max(i - 1, 0) : i + 1])
        ]
        names = [("key", label[i:]) for i in starts if label[i:] in keys]
        if (number := spelling.dispatch_number(label)) and label.endswith(number):
            names.append(("number", number))
        if "" in keys and stations is not None and not self.is_numbered:
            names.append(("key", ""))
        for field, value in names:
            named = self.catalogue.candidates(field, value, stations)
            if field == "key" and value == number:  # 1101开关 may be 城东线1101开关 elsewhere
                named = self.catalogue.candidates("number", number, stations)
            if found := [each for each in named if each.kinds & self.kinds]:
                return found
        return []

    def _on_the_line(self, found: list[Candidate], lines: list[str]) -> list[Candidate]:
        """Without those whose own name gives another line."""
        return [
            each
            for each in found
            if not (lines and each.asset and spelling.is_line(each.asset.key.rstrip(FIGURES)))
            or _is_on(each, lines)
        ]

    def _stations_named(self) -> list[Named]:
        """The likeliest first: one that is added afterwards, then the nearest before."""
        since = self._in_source(self.stretch[0])
        # A line holds for its own finding only, unless it is a place in the inventory.
        lasting = [each for each in self.named if each.ids or not each.is_line]
        before = [
            each
            for each in self.named
            if each.span[0] < self.at and (each in lasting or each.span[0] >= since)
        ]
        added = [each for each in lasting if self._is_added(each.span[0], not before)]
        return added[::-1] + before[::-1]

    def _is_added(self, at: int, is_first: bool) -> bool:
        """Whether a later station is where this is, and not where something else is."""
        start = self.source.rfind("\n", 0, at) + 1
        turn = self.source[start:].partition("\n")[0]
        equipment = (self._in_source(mention.start) for mention in self.passage.equipment)
        if at <= self.at or any(at < other < start + len(turn) for other in equipment):
            return False
        return is_first if start <= self.at else not spelling.pattern("moving").search(turn)

    def _voltages(self) -> tuple[list[float], bool]:
        """Those said to be its own, and whether any was said of it or of one of its sides."""
        passage, own, is_said = self.passage, [], False
        ratings = [each.span[0] for each in self.named if not each.is_line]
        for voltage in passage.voltages:
            after = self._in_source(voltage.end)
            is_a_stations = any(0 <= start - after <= 1 for start in ratings)
            is_the_next_ones = self.stretch[1] < len(passage.text) and voltage.start > max(
                self.mention.start, passage.clause(self.stretch[1])[0] - 1
            )
            if not self.stretch[0] <= voltage.start < self.stretch[1] or is_a_stations:
                continue
            if is_the_next_ones:
                continue
            is_said = True
            is_side = passage.pack.cues["winding_side"].match(passage.text, voltage.end)
            if voltage.start < self.mention.start or not is_side:
                own.append(voltage.high / 1000)
        return own, is_said

    def _asserts(self, wording: str) -> bool:
        found = re.compile(wording).finditer(self.passage.text, *self.stretch)
        return any(not self.passage.is_negated(match.start()) for match in found)

    def _is_before(self, code: int) -> bool:
        """Whether a code follows at once, as in 1号主变（ZB0001）."""
        return 0 <= code - self._in_source(self.mention.end - 1) <= 2

    def _in_source(self, position: int) -> int:
        origins = self.passage.normalised.origins
        return origins[position] if position < len(origins) else len(self.source)


def _is_on(each: Candidate, lines: list[str]) -> bool:
    asset = each.asset
    names = spelling.folded(f"{asset.name} {asset.bay or ''} {asset.station}") if asset else ""
    return any(line[-3:] in names for line in lines)


def _shared(candidates: list[Candidate], read: Callable[[Candidate], Any]) -> Any:
    values = set(map(read, candidates))
    return values.pop() if len(values) == 1 else None
