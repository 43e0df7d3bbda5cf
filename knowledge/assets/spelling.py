"""One spelling for the many ways of writing a station, an asset, a voltage or a code."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml
from cn2an import cn2an

from classifiers.text import normalise
from knowledge.pack import Pack

MOST_KILOVOLTS = 2000
ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"]
BETWEEN_NUMBERS = re.compile(r"(?<=\d)[\W_]+(?=\d)")
PUNCTUATION = re.compile(r"[^\w-]|_|(?<!\d)-|-(?!\d)")
DISPATCH_NUMBER = re.compile(r"(?<![\da-z-])\d{3,}(?:-\d+)?")


@cache
def words() -> dict[str, Any]:
    return yaml.safe_load(Path(__file__).with_name("words.yaml").read_text(encoding="utf-8"))


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(words()[name])


@lru_cache(maxsize=8192)
def folded(text: str) -> str:
    return normalise(text).text


@lru_cache(maxsize=8192)
def kilovolts(text: str) -> float | None:
    """The first voltage in a text: 110 for 交流110kV and for 110/35/10kV."""
    found = pattern("voltage").search(folded(text))
    return found and float(found[1]) / (1 if len(found[2]) > 1 else 1000)


def voltage_in(text: str) -> str:
    figure = kilovolts(text)
    return f"{figure:g}kV" if figure and figure < MOST_KILOVOLTS else ""


def phase(text: str) -> str:
    return "".join(pattern("phase").findall(folded(text))[:1])


def code_key(code: str) -> str:
    return re.sub(r"[\W_]", "", folded(code))


@lru_cache(maxsize=8192)
def label(pack: Pack, text: str) -> str:
    """For folded text: 1主变 for #1主变压器, 一号主变 and 110kV 01号主变A相."""
    text = pattern("phase").sub(" ", pattern("voltage").sub(" ", text))
    text = pattern("numeral").sub(lambda numeral: _figure(numeral[0]), text)
    text = pattern("roman").sub(lambda numeral: str(ROMAN.index(numeral[0]) + 1), text)
    for start, end, word in reversed(pack.lexicon.find(text)):
        if end - start > 1 and (kinds := word.terms & pack.lexicon.equipment):
            text = text[:start] + family(pack, kinds) + text[end:]
    text = BETWEEN_NUMBERS.sub("-", pattern("filler").sub(" ", text))
    return PUNCTUATION.sub("", text)


def family(pack: Pack, kinds: frozenset[str]) -> str:
    """What assets of these kinds are called after their number."""
    return min((folded(pack.lexicon.short_names.get(kind, kind)) for kind in kinds), default="")


def dispatch_number(spelled: str) -> str:
    """A long number is enough by itself within a station: 1101 for 城东线1101."""
    last = re.findall(r"\d[\d-]*", spelled)[-1:]
    return last[0] if last and last[0] in DISPATCH_NUMBER.findall(spelled) else ""


@lru_cache(maxsize=8192)
def station_parts(name: str) -> tuple[str, tuple[str, ...]]:
    """A name without its voltage and its ending, and the endings that may stand for that one."""
    bare = re.sub(r"[\W_]", "", pattern("voltage").sub("", folded(name)))
    groups = [*words()["endings"], words()["line_endings"]]
    ways = [(bare.removesuffix(ending), tuple(group)) for group in groups for ending in group]
    stem, endings = min(ways, key=lambda way: len(way[0]) or len(bare))
    return (stem, endings) if stem not in ("", bare) else (bare, tuple(groups[0]))


def station_key(name: str) -> str:
    stem, endings = station_parts(name)
    return stem + endings[0]


def is_line(name: str) -> bool:
    return name.endswith(tuple(words()["line_endings"]))


def _figure(numeral: str) -> str:
    try:
        return f"{cn2an(numeral, 'smart'):g}"
    except (ValueError, KeyError):
        return numeral
