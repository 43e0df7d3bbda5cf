"""What follows from an asset's fields: how it is found, and what the standards take it for."""

import re
from functools import lru_cache

from knowledge.assets import spelling
from knowledge.assets.models import Asset
from knowledge.assets.spelling import folded, label
from knowledge.pack import Pack
from knowledge.words.lexicon import Role

Kinds = frozenset[str]
DERIVED = ("kinds", "equipment", "standard", "key", "number", "code_key")
LEAST_SHARED = 3  # characters, as 变压器 is in 站用变压器


def describe(pack: Pack, asset: Asset) -> None:
    """Fills in the fields that nobody types."""
    station, bay = asset.station.name, asset.bay.name if asset.bay else ""
    key, kinds = _named(pack, _without_station(asset.name, station), asset.kind)
    if bay and not re.search(r"\d", key):  # every bay has its A相避雷器
        in_bay = label(pack, _without_station(bay, station))
        key = key if key.startswith(in_bay) else in_bay + key
    is_telling = spelling.pattern("variety").search
    varieties = [str(value) for heading, value in asset.attributes.items() if is_telling(heading)]
    kinds = _narrowed(pack, kinds, " ".join([asset.kind, asset.name, *varieties]), asset.model)
    asset.key, asset.number = key[-200:], spelling.dispatch_number(key)[:20]
    asset.code_key = spelling.code_key(asset.code)[:200]
    asset.kinds = ";".join(sorted(kinds))
    asset.equipment = min(kinds) if len(kinds) == 1 else ""
    asset.standard = _standard(pack, station)


def bay_key(pack: Pack, name: str) -> str:
    return (spelling.voltage_in(name) + label(pack, folded(name)))[:200]


def _without_station(name: str, station: str) -> str:
    stem, endings = spelling.station_parts(station)
    text = folded(name)
    for ending in sorted(endings, key=len, reverse=True) if stem in text else ():
        text = text.replace(stem + ending, " ")
    return text


@lru_cache(maxsize=8192)
def _named(pack: Pack, name: str, kind: str) -> tuple[str, Kinds]:
    """What tells it from others of its kind, and the kinds that it may be."""
    things = [found for found in pack.lexicon.find(name) if found[2].role is Role.THING]
    stated = kinds_in(pack, kind)
    if things:
        start, end, word = things[-1]
        kinds = word.terms & pack.lexicon.equipment
        if kinds and (not stated or kinds & stated or _is_a_sort_of(pack, kinds, stated)):
            return label(pack, f"{name[:start]} {name[end:]}"), kinds & stated or kinds
        if not kinds and kinds_in(pack, name) & stated:  # a part of it, as in 1号主变套管
            return label(pack, name), frozenset()
    return label(pack, name), stated


@lru_cache(maxsize=1024)
def kinds_in(pack: Pack, text: str) -> Kinds:
    found = (word.terms & pack.lexicon.equipment for *_, word in pack.lexicon.find(folded(text)))
    return next(reversed([*filter(None, found)]), frozenset())


@lru_cache(maxsize=1024)
def _is_a_sort_of(pack: Pack, kinds: Kinds, wider: Kinds) -> bool:
    def names(terms: Kinds) -> list[str]:
        return [name for term in terms for name in (term, *pack.lexicon.aliases[term])]

    general = tuple(name for name in names(wider) if len(name) >= LEAST_SHARED)
    return any(name.endswith(general) for name in names(kinds))


@lru_cache(maxsize=8192)
def _narrowed(pack: Pack, kinds: Kinds, text: str, model: str) -> Kinds:
    """Namesakes stay together until the inventory's words or the model number tell them apart."""

    def having(wording: str, said: str) -> Kinds:
        profiles = {kind: pack.content["equipment"].get(kind, {}).get(wording) for kind in kinds}
        return frozenset(k for k, p in profiles.items() if p and re.search(p, folded(said)))

    kinds = kinds - having("lacks", text) or kinds
    told = having("needs", text)
    kinds = told or kinds
    by_model = frozenset(
        kind
        for kind in kinds
        if re.match(pack.content["equipment"].get(kind, {}).get("models", "(?!)"), folded(model))
    )
    if fitting := having("signs", text) or by_model:
        usual = {kind for kind in fitting if "needs" not in pack.content["equipment"].get(kind, {})}
        return frozenset(usual) or fitting
    return kinds


@lru_cache(maxsize=8192)
def _standard(pack: Pack, station: str) -> str:
    """The standard whose setting the station's name gives, as it would in a message."""
    said = f"{spelling.station_key(station)}1 {folded(station)}"
    standards = pack.about["standards"].items()
    fitting = [name for name, s in standards if s.get("setting") and re.search(s["setting"], said)]
    return fitting[0] if len(fitting) == 1 else ""
