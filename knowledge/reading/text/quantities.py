"""Numbers with their units, in figures or Chinese numerals."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from cn2an import cn2an

from classifiers.text import normalise
from knowledge.conditions import Unit
from knowledge.facts import RATIO
from knowledge.pack import Pack
from knowledge.words.patterns import any_of

DIGITS = "一二两三四五六七八九"
FIGURE = r"\d{1,9}(?:\.\d{1,9})?"
NUMERAL = rf"[零{DIGITS}十][零{DIGITS}十百千]{{0,7}}(?<!千(?=[伏欧]))(?:点[零{DIGITS}]{{1,4}})?"
NUMBER = rf"(?:{FIGURE}|{NUMERAL})"
NEIGHBOURS = re.compile(f"([{DIGITS}])([{DIGITS}])")  # 三四秒: three or four
SPELLED_OUT = re.compile(f"[零{DIGITS}]{{3}}")  # 二七三 is an asset's number
IN_WORDS = re.compile(r"\D{1,2}")  # as in 二次 or 十分: too short to be a reading with no unit
NUDGE = 1e-4  # "under 5" is read as just under 5
LENGTH, AREA = "length", "area"
PLAIN = Unit(RATIO, 1)


@dataclass(frozen=True)
class Quantity:
    start: int
    end: int
    low: float
    high: float
    dimension: str | None  # None: no unit was written
    shape: str  # its text, with # for the figure


def find_quantities(pack: Pack, text: str) -> list[Quantity]:
    found = []
    phrases = pack.content["language"]["set_phrases"]
    for match in _pattern(pack).finditer(text):
        written = match
        if match["phrase"]:
            written = _pattern(pack).match(normalise(phrases[match["phrase"]]).text) or match
        if SPELLED_OUT.match(match[0]):
            continue
        try:
            low, high, unit = _value(pack, written)
        except (ValueError, KeyError, ZeroDivisionError):  # numerals in a row that are not a number
            continue
        if unit is None and IN_WORDS.fullmatch(match[0]) and len(text) > len(match[0]):
            continue
        nudge = 1 + NUDGE * _leaning(
            pack, text[: match.start()], match["more"], text[match.end() :]
        )
        factor = nudge * (unit.factor if unit else 1)
        dimension = unit.dimension if unit else None
        shape = "#" + (written["unit"] or "")
        found.append(Quantity(*match.span(), low * factor, high * factor, dimension, shape))
    return _with_areas(pack, text, _with_shared_units(pack, text, found))


def _with_shared_units(pack: Pack, text: str, quantities: list[Quantity]) -> list[Quantity]:
    """In 从0.8涨到1.04毫安, the first figure takes the unit of the second."""
    shared = list(quantities)
    for index in reversed(range(len(shared) - 1)):
        one, other = shared[index : index + 2]
        unit = pack.units.get(other.shape[1:])
        is_joined = pack.cues["shares_unit"].fullmatch(text, one.end, other.start)
        if unit and is_joined and not one.dimension:
            low, high = one.low * unit.factor, one.high * unit.factor
            shared[index] = Quantity(one.start, one.end, low, high, unit.dimension, other.shape)
    return shared


def _with_areas(pack: Pack, text: str, quantities: list[Quantity]) -> list[Quantity]:
    """Two lengths that are multiplied, as in 5×4mm, become one area in mm²."""
    merged = quantities[:1]
    for one, other in pairwise(quantities):
        if one.dimension == other.dimension == LENGTH and pack.cues["times"].fullmatch(
            text, one.end, other.start
        ):
            area = one.high * other.high * 1e6
            merged[-1] = Quantity(one.start, other.end, area, area, AREA, "#")
        else:
            merged.append(other)
    return merged


@lru_cache(maxsize=4)
def _pattern(pack: Pack) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<phrase>{any_of(pack.content['language']['set_phrases'])})"
        rf"|(?P<whole>{NUMBER}|百|千)分之(?P<share>{NUMBER}|百)"
        rf"|(?<![\d./])(?P<over>\d{{1,2}})/(?P<under>\d{{1,4}})(?![\d/]|kv)"
        rf"|(?<![\d.#第几])(?<!数(?=[十百]))(?<!sf)(?P<minus>零下|(?<![\da-z])-)?(?P<number>{NUMBER})(?![\d号#])"
        rf"(?:[-~到至](?P<upper>{NUMBER}))?(?P<more>多|几)?来? ?"
        rf"(?:(?P<unit>{any_of(pack.units)})(?![a-wyz相])(?!(?<=[a-z])\d)"
        rf"(?P<tail>(?:(?<=[米成度])(?:[{DIGITS}]|\d{{1,2}}(?![\d.])|半)(?=[,;。、)\s左的了啊吧深高长远多]|$))?))?"
    )


def _value(pack: Pack, match: re.Match[str]) -> tuple[float, float, Unit | None]:
    if match["whole"] or match["over"]:
        whole = match["whole"] or match["under"]
        share = 100 if match["share"] == "百" else _number(match["share"] or match["over"])[1]
        share /= {"百": 100, "千": 1000}.get(whole) or _number(whole)[1]
        return share, share, PLAIN
    low, high = _number(match["number"])
    if match["upper"]:
        high = _number(match["upper"])[1]
    if tail := match["tail"]:  # 一米二, 六成五, 一米半
        low = high = high + (0.5 if tail == "半" else _number(tail)[1] / 10 ** len(tail))
    if match["more"] and high % 10 == 0:  # 十几, 八十多
        high += 9
    sign = -1 if match["minus"] else 1
    return sign * low, sign * high, pack.units.get(match["unit"])


def _number(text: str) -> tuple[float, float]:
    """The least and the most that a written number can mean."""
    if text[0].isdigit():
        return float(text), float(text)
    if "点" in text or not NEIGHBOURS.search(text):
        return (float(cn2an(text, "smart")),) * 2
    low, high = (float(cn2an(NEIGHBOURS.sub(pick, text), "smart")) for pick in (r"\1", r"\2"))
    return low, high


def _leaning(pack: Pack, before: str, more: str | None, after: str) -> int:
    before, after = before[-8:], after[:3]
    for cue, direction in (("below", -1), ("above", 1)):
        if pack.cues[f"{cue}_before"].search(before) or pack.cues[f"{cue}_after"].match(after):
            return direction
    return bool(more)
