"""Looking things up in one revision of the inventory. Only names are held; assets are fetched."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Count

from classifiers.text import Dictionary, normalise
from knowledge.assets import spelling
from knowledge.assets.models import Asset, Station
from knowledge.pack import Pack
from knowledge.reading.text.mentions import Span, overlap, stations

MOST_FETCHED = 40  # of namesakes; beyond that only what they are is read
MOST_CODES = 20  # in one text
REMEMBERED = 4096
CODE = re.compile(r"[a-z\d]+(?:[-_./][a-z\d]+)*")
# Fewer figures could be a reading or a dispatch number.
LIKE_A_CODE = re.compile(r"\d{6,}|(?=.*\d)(?=.*[a-z])(?!\d+[a-z]{1,3}$).{4,}")


class Named(NamedTuple):
    """A station in a text. It has no ids if the inventory lacks it."""

    span: Span  # in the source
    ids: frozenset[int]
    text: str

    @property
    def is_line(self) -> bool:
        return spelling.is_line(self.text)


class Candidate(NamedTuple):
    """An asset, or a number of namesakes that are alike."""

    asset: Asset | None
    count_alike: int
    kinds: frozenset[str]
    kilovolts: float | None
    standard: str


class Catalogue:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.candidates = lru_cache(REMEMBERED)(self._candidates)
        self.stations_in = lru_cache(REMEMBERED)(self._stations_in)
        self.codes_in = lru_cache(64)(self._codes_in)

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(Asset.objects.values_list("key", flat=True).distinct())

    def _candidates(self, field: str, value: str, at: frozenset[int] | None) -> list[Candidate]:
        named = Asset.objects.filter(**{field: value})
        named = named if at is None else named.filter(station__in=at)
        if at is None or len(at) > MOST_FETCHED:
            alike = list(named.values_list("kinds", "voltage", "standard").annotate(Count("id")))
            if sum(group[-1] for group in alike) > MOST_FETCHED:
                return [_candidate(None, *group) for group in alike]
        return [candidate(asset) for asset in named.select_related("station", "bay")]

    def _codes_in(self, source: str) -> dict[Span, Asset]:
        typed = normalise(source)
        keys = {
            typed.source_span(*found.span()): key
            for found in CODE.finditer(typed.text)
            if LIKE_A_CODE.fullmatch(key := spelling.code_key(found[0]))
            and not re.fullmatch(r"\d+\.\d+", found[0])
        }
        if not keys:
            return {}
        coded = Asset.objects.filter(code_key__in=[*keys.values()][:MOST_CODES])
        by_key = {asset.code_key: asset for asset in coded.select_related("station", "bay")}
        return {span: by_key[key] for span, key in keys.items() if key in by_key}

    def _stations_in(self, source: str) -> list[Named]:
        typed = normalise(source)
        likely = [match.span(1) for match in stations(self.pack, typed.text)]
        known = list(self._known(typed.text, likely))
        unknown: list[tuple[Span, frozenset[int]]] = [
            (span, frozenset())
            for span in likely
            if not any(overlap(span, other) for other, _ids in known)
            and self._is_surely_a_name(typed.text, span)
        ]
        return [
            Named(typed.source_span(*span), ids, typed.text[slice(*span)])
            for span, ids in sorted(known + unknown, key=lambda each: each[0])
        ]

    def _known(self, text: str, likely: list[Span]) -> Iterator[tuple[Span, frozenset[int]]]:
        plain = self.pack.content["language"]["plain_characters"]
        for start, end, (voltages, is_bare) in self._spellings.find(text):
            if is_bare and not re.match(r" ?[\d#]|[一二三四五六七八九十]号", text[end:]):
                continue
            if any(span[0] == start - 1 for span in likely) and text[start - 1] not in plain:
                continue  # 新城东变 is not 城东变
            said = spelling.kilovolts(text[max(0, start - 7) : start])
            ids = [pk for pk, voltage in voltages.items() if said and voltage == said]
            yield (start, end), frozenset(ids or voltages)

    def _is_surely_a_name(self, text: str, span: Span) -> bool:
        """Unlike 声音变 in 声音变大."""
        after = text[span[1] :]
        is_followed = spelling.pattern("after_a_station").match(after) or any(
            start == 0 and word.terms & self.pack.lexicon.equipment
            for start, _end, word in self.pack.lexicon.find(after[:8])
        )
        name = text[slice(*span)]
        has_ending = spelling.station_parts(name)[0] != name
        return has_ending and bool(
            is_followed or spelling.pattern("moving").search(text, 0, span[0])
        )

    @cached_property
    def _spellings(self) -> Dictionary[tuple[dict[int, float | None], bool]]:
        """Each way to write a station: ids with their voltages, and whether it lacks an ending."""
        whole: dict[str, dict[int, float | None]] = defaultdict(dict)
        bare: dict[str, dict[int, float | None]] = defaultdict(dict)
        for pk, key, voltage in Station.objects.values_list("pk", "key", "voltage"):
            stem, endings = spelling.station_parts(key)
            for ending in endings:
                whole[stem + ending][pk] = spelling.kilovolts(voltage)
            if len(stem) > 1 and not spelling.is_line(key):
                bare[stem][pk] = spelling.kilovolts(voltage)
        return Dictionary(
            {name: (ids, True) for name, ids in bare.items()}
            | {name: (ids, False) for name, ids in whole.items()}
        )


def candidate(asset: Asset) -> Candidate:
    return _candidate(asset, asset.kinds, asset.voltage, asset.standard, 1)


def _candidate(
    asset: Asset | None, kinds: str, voltage: str, standard: str, count: int
) -> Candidate:
    possible = frozenset(kinds.split(";")) - {""}
    kilovolts = spelling.kilovolts(voltage) or 0  # a battery's 220 V chooses no standard
    return Candidate(asset, count, possible, kilovolts if kilovolts >= 1 else None, standard)
