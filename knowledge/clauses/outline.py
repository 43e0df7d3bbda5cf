"""A regulation's outline, from the numbers that its paragraphs begin with."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from knowledge.files.paragraph import Paragraph

NUMERAL = r"\s*(?:[〇零一二三四五六七八九十百千两]+|\d+)\s*"
DIVISIONS = [  # from the widest
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"附\s*[录件]\s*(?:[A-ZＡ-Ｚ]|\d+|[一二三四五六七八九十]+)(?![.．\da-z])"
        r"|(?:annex|appendix) \w\b(?!\.\d)",
        rf"第{NUMERAL}(?:[编篇]|部分)|part (?:\d+|[IVX]+)\b",
        rf"第{NUMERAL}章|chapter (?:\d+|[IVX]+)\b",
        rf"第{NUMERAL}节",
    )
]
# An article's number is not one that a sentence refers to, as in 第五条规定的…
ARTICLE = re.compile(
    rf"第{NUMERAL}条(?:之[一二三四五六七八九十]+)?"
    r"(?![的第至和，。]|、第|规定|所[列述称])|Article \d+\b"
)
DOTTED = re.compile(r"(?:[A-ZＡ-Ｚ]|\d{1,3})(?: ?[.．] ?\d{1,3})+(?!\d)")
WHOLE = re.compile(r"\d{1,3}(?=[\s、]|[.．](?!\d))")
NOT_AFTER_A_NUMBER = re.compile(
    r"\s*(?:[%％℃°~～—、，米倍吨]|毫米|厘米|千伏|小时|[条节款]?的|[条节款]?规定的|条[^件]"
    r"|(?:[kKmMcμ]?(?:[mVAWΩsg]|Pa|VA)|h|t|min)(?![A-Za-z]))"
)
LISTS = [  # an official notice's, from the widest
    re.compile(pattern)
    for pattern in (
        r"[一二三四五六七八九十]+、",
        r"[(（][一二三四五六七八九十]+[)）]",
        WHOLE.pattern,
        r"[(（]\d{1,3}[)）]",
    )
]
BACK_MATTER = re.compile(r"参\s*考\s*文\s*献|(编\s*制|条\s*文)\s*说\s*明|索\s*引|Bibliography")
PUNCTUATED = re.compile(r"[。；;，：:]|\.$")
HALF_WIDTH = {
    code: code - 0xFEE0 for code in (0xFF0E, *range(0xFF10, 0xFF1A), *range(0xFF21, 0xFF3B))
}
LONGEST_TITLE = 40


class Depth(IntEnum):
    DIVISION = 0
    STYLED = 10  # a heading with no number
    NUMBERED = 20


class Mark(NamedTuple):
    number: str
    depth: int
    rest: str


class Provision(NamedTuple):
    number: str
    titles: list[str]  # of the headings that it stands under, from the widest
    text: str


@dataclass
class Node:
    number: str
    depth: int
    opening: str
    parent: "Node | None"
    body: list[str] = field(default_factory=list)
    has_children: bool = False

    @property
    def title(self) -> str:
        """Its first line, if that only names what follows."""
        is_followed = self.has_children or self.body or self.depth < Depth.NUMBERED
        return _unspaced(self.opening) if is_followed and _is_title(self.opening) else ""

    @property
    def line(self) -> list["Node"]:
        return [*self.parent.line, self] if self.parent else [self]


def provisions(paragraphs: Sequence[Paragraph]) -> list[Provision]:
    """Each numbered clause, with the items, tables and further paragraphs that belong to it."""
    texts = ["" if paragraph.is_table_row else paragraph.text for paragraph in paragraphs]
    scheme = max(_articles(texts), _decimals(texts), key=_weight)
    is_notice = not _weight(scheme)
    marks = _lists(texts) if is_notice else scheme
    found = []
    for node in _nodes(paragraphs, marks, is_notice):
        lines = node.body if node.title else [node.opening, *node.body]
        if node.number and (text := "\n".join(filter(None, lines))):
            # A notice's lists start again under each heading, so one number does not name a place.
            places = [n for n in node.line if n is node or (is_notice and n.number)]
            number = "".join(place.number for place in places).removesuffix("、")
            found.append(Provision(number, [n.title for n in node.line if n.title], text))
    return found


def _nodes(paragraphs: Sequence[Paragraph], marks: dict[int, Mark], is_notice: bool) -> list[Node]:
    nodes: list[Node] = []
    for index, paragraph in enumerate(paragraphs):
        last = nodes[-1] if nodes else None
        mark = _division(paragraph) or marks.get(index) or _styled(paragraph)
        if mark and is_notice and last and mark.depth > last.depth >= Depth.NUMBERED:
            mark = mark if _is_title(last.opening) else None  # else an item of that clause
        if mark:
            above = [node for node in last.line if node.depth < mark.depth] if last else []
            parent = next((node for node in reversed(above) if _may_hold(node, mark)), None)
            nodes.append(Node(*mark, parent))
            if parent:
                parent.has_children = True
        elif last and not last.opening:  # the number stood on a line of its own
            last.opening = paragraph.text
        elif last:
            last.body.append(paragraph.text)
    return nodes


def _may_hold(node: Node, mark: Mark) -> bool:
    is_decimal = node.depth >= Depth.NUMBERED and "." in mark.number
    return not is_decimal or mark.number.startswith(node.number + ".")


def _division(paragraph: Paragraph) -> Mark | None:
    if paragraph.is_table_row:
        return None
    if BACK_MATTER.fullmatch(paragraph.text):
        return Mark("", Depth.DIVISION, paragraph.text)
    for depth, pattern in enumerate(DIVISIONS, Depth.DIVISION):
        if (found := pattern.match(paragraph.text)) and _is_title(
            (mark := _mark(found, depth)).rest
        ):
            return mark
    return None


def _styled(paragraph: Paragraph) -> Mark | None:
    is_heading = paragraph.heading and _is_title(paragraph.text)
    return Mark("", Depth.STYLED + paragraph.heading, paragraph.text) if is_heading else None


def _articles(texts: list[str]) -> dict[int, Mark]:
    found = {index: ARTICLE.match(text) for index, text in enumerate(texts)}
    return {index: _mark(match, Depth.NUMBERED) for index, match in found.items() if match}


def _decimals(texts: list[str]) -> dict[int, Mark]:
    """5, 5.2 and 5.2.1, but not a figure that begins a sentence, nor the items of a list."""
    dotted = dict(_dotted(texts))
    marks, chapter, item = dict(dotted), 0, 0
    following = iter(dotted)
    ahead = next(following, None)
    for index, text in enumerate(texts):
        if index == ahead:
            first = dotted[index].number.partition(".")[0]
            chapter, item = int(first) if first.isdecimal() else chapter, 0
            ahead = next(following, None)
        elif found := WHOLE.match(text):
            mark = _mark(found, Depth.NUMBERED)
            number = int(mark.number)
            leads = ahead is not None and dotted[ahead].number.startswith(f"{number}.")
            is_next = number == chapter + 1 and (not item or number != item + 1)
            if _is_title(mark.rest) and (is_next or (leads and number != chapter)):
                marks[index], chapter, item = mark, number, 0
            else:
                item = number
    return marks if dotted else {}


def _dotted(texts: list[str]) -> Iterator[tuple[int, Mark]]:
    last = ""
    for index, text in enumerate(texts):
        if found := DOTTED.match(text):
            number = _mark(found, 0).number
            is_spaced = text[found.end() : found.end() + 1].isspace()
            is_sure = is_spaced and _follows(number, last)
            if is_sure or not NOT_AFTER_A_NUMBER.match(text, found.end()):
                last = number
                yield index, _mark(found, Depth.NUMBERED + number.count("."))


def _follows(number: str, last: str) -> bool:
    stem, _dot, end = number.rpartition(".")
    return f"{last}.".startswith(f"{stem}.{int(end) - 1}.") or (stem, end) == (last, "1")


def _lists(texts: list[str]) -> dict[int, Mark]:
    return {
        index: _mark(found, depth)
        for depth, pattern in enumerate(LISTS, Depth.NUMBERED)
        for index, text in enumerate(texts)
        if (found := pattern.match(text))
        and not (text[found.end() :][:1].isspace() and NOT_AFTER_A_NUMBER.match(text, found.end()))
    }


def _weight(marks: dict[int, Mark]) -> int:
    """Articles may have decimal items, so they outweigh them. One stray number is no scheme."""
    is_articles = any(ARTICLE.match(mark.number) for mark in marks.values())
    return 0 if len(marks) < 2 - is_articles else len(marks) * (5 if is_articles else 1)


def _mark(found: re.Match[str], depth: int) -> Mark:
    number = (
        found[0] if found[0][:2].isalpha() and found[0].isascii() else "".join(found[0].split())
    )
    rest = found.string[found.end() :].lstrip(" \t\u3000\xa0.．、:：")
    return Mark(number.translate(HALF_WIDTH), depth, rest)


def _is_title(text: str) -> bool:
    return len(text) <= LONGEST_TITLE * (1 + text.isascii()) and not PUNCTUATED.search(text)


def _unspaced(title: str) -> str:
    """Short titles are spread out, as in 总　则."""
    return re.sub(r"(?<=[^\x00-\x7f])\s+(?=[^\x00-\x7f])", "", title)
