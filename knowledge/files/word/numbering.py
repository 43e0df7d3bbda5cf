"""Word's automatic numbers, which a file does not hold: they are counted as it is shown."""

import re
from collections import defaultdict

from knowledge.files.word.markup import (
    Element,
    attribute,
    child,
    children,
    is_on,
    setting,
    whole,
)

DEPTHS = 9
ROMAN = list(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"),
        strict=True,
    )
)
SERIES = {
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "decimalEnclosedParen": "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
}


class Numbering:
    def __init__(self, part: Element | None) -> None:
        self._lists = {attribute(num, "numId"): num for num in children(part, "num")}
        self._schemes = {
            attribute(scheme, "abstractNumId"): scheme for scheme in children(part, "abstractNum")
        }
        self._shared = {setting(s, "styleLink"): s for s in self._schemes.values()}
        self._levels: dict[str, dict[int, Element]] = {}
        # Lists of one scheme count on together, unless one of them sets a start.
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def depth_of(self, list_id: str, style: str | None) -> int:
        """The level that a paragraph style is tied to."""
        levels = self._levels_of(list_id).items()
        return next((d for d, level in levels if style and setting(level, "pStyle") == style), 0)

    def next(self, list_id: str, depth: int) -> str:
        """Count one more paragraph, and return what stands before it."""
        levels = self._levels_of(list_id)
        if depth not in levels:
            return ""
        counts, level = self._counts[self._scheme(list_id)], levels[depth]
        for above in range(depth):
            counts.setdefault(above, _start(levels.get(above)))
        counts[depth] = counts[depth] + 1 if depth in counts else _start(level)
        if (list_id, depth) not in self._begun:
            self._begun.add((list_id, depth))
            start = setting(self._overrides(list_id).get(depth), "startOverride")
            counts[depth] = whole(start, counts[depth])
        for below in [below for below in counts if below > depth]:
            if depth < whole(setting(levels.get(below), "lvlRestart"), below):
                del counts[below]
        if setting(level, "numFmt") == "bullet":
            return "•"

        def spell(place: re.Match[str]) -> str:
            own = int(place[1]) - 1
            form = "decimal" if is_on(level, "isLgl") else _form(levels.get(own))
            return spelled(counts.get(own, 1), form)

        return re.sub(r"%([1-9])", spell, (setting(level, "lvlText") or "")[:100]).strip()

    def _scheme(self, list_id: str) -> Element | None:
        scheme = self._schemes.get(setting(self._lists.get(list_id), "abstractNumId"))
        link = setting(scheme, "numStyleLink")
        return self._shared.get(link) if link else scheme

    def _overrides(self, list_id: str) -> dict[int, Element]:
        return _by_depth(self._lists.get(list_id), "lvlOverride")

    def _levels_of(self, list_id: str) -> dict[int, Element]:
        if list_id not in self._levels:
            own = {depth: child(o, "lvl") for depth, o in self._overrides(list_id).items()}
            self._levels[list_id] = _by_depth(self._scheme(list_id), "lvl") | {
                depth: level for depth, level in own.items() if level is not None
            }
        return self._levels[list_id]


def spelled(number: int, form: str) -> str:
    if form == "none":
        return ""
    if not 0 < number < 4000:
        return str(number)
    if "Counting" in form or form == "ideographDigital":
        from cn2an import an2cn

        return an2cn(number, "direct" if form == "ideographDigital" else "low")
    if form.endswith("Letter"):
        letters = chr(ord("A") + (number - 1) % 26) * ((number + 25) // 26)
        return letters.lower() if form.startswith("lower") else letters
    if form.endswith("Roman"):
        letters = ""
        for value, sign in ROMAN:
            times, number = divmod(number, value)
            letters += sign * times
        return letters.lower() if form.startswith("lower") else letters
    series = SERIES.get(form.removesuffix("Chinese"), "")
    return series[number - 1 : number] or str(number).zfill(2 if form == "decimalZero" else 1)


def _by_depth(parent: Element | None, name: str) -> dict[int, Element]:
    found = {whole(attribute(one, "ilvl"), 0): one for one in children(parent, name)}
    return {depth: one for depth, one in found.items() if depth < DEPTHS}


def _start(level: Element | None) -> int:
    return whole(setting(level, "start"), 0)


def _form(level: Element | None) -> str:
    return setting(level, "numFmt") or "decimal"
