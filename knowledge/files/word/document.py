"""The paragraphs and tables of a Word document, as they are shown with changes accepted."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import gettext as _
from lxml import etree

from knowledge.files import errors
from knowledge.files.kinds import WORD_BODY
from knowledge.files.paragraph import SYMBOLS, Paragraph
from knowledge.files.word.markup import (
    Element,
    attribute,
    child,
    children,
    is_on,
    setting,
    tag,
    whole,
)
from knowledge.files.word.numbering import DEPTHS, Numbering

MOST_XML = 50 * 2**20  # about 2,000 pages, and half a gigabyte of memory
MOST_COLUMNS = 63  # Word's own limit
SLIVER = 120  # twentieths of a point: a narrower column is only a ragged border
UNSEEN = {"pPr", "rPr", "del", "moveFrom", "drawing", "pict", "object", "AlternateContent", "rt"}
SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
CONTINUED = re.compile(r"[(（]\s*(续|cont)|续\s*上?\s*表|^续$|continued", re.IGNORECASE)

Rows = list[list[str | None]]  # None where a cell is merged with the one above


class Style(NamedTuple):
    heading: int
    is_contents: bool
    list_id: str | None
    depth: int


class Document:
    def __init__(self, content: bytes, name: str) -> None:
        self._name = name
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            self._body = child(self._part(archive, WORD_BODY.pattern), "body")
            self._numbering = Numbering(self._part(archive, r"word/numbering\d*\.xml"))
            styles = children(self._part(archive, r"word/styles\.xml"), "style")
        if self._body is None:
            raise errors.damaged(name)
        self._definitions = {attribute(style, "styleId"): style for style in styles}
        self._styles: dict[str | None, Style] = {}
        self._blocks = list(self._read(self._body))

    def paragraphs(self) -> list[Paragraph]:
        found: list[Paragraph] = []
        for block in self._blocks:
            if isinstance(block, Paragraph):
                found.append(block)
                continue
            for row in _filled_down(block):
                cells = [cell for cell in row if cell]
                if len(row) == 1:  # a frame round running text
                    found += map(Paragraph, row[0].splitlines())
                else:
                    text = "\t".join(" ".join(cell.split()) for cell in cells)
                    found.append(Paragraph(text, is_table_row=True))
        if not any(paragraph.text for paragraph in found):
            raise self._lacking(_("里面没有文字。"))
        return found

    def tables(self) -> list[tuple[str, list[list[str]]]]:
        """Each table under its caption. One that is continued over several is given whole."""
        tables: list[tuple[str, Rows]] = []
        between: list[str] = []
        for block in self._blocks:
            if isinstance(block, Paragraph):
                between += [block.text] if block.text else []
            elif block:
                above = tables[-1][1] if tables else [[]]
                is_next = not between or any(CONTINUED.search(text) for text in between[-2:])
                if is_next and len(between) < 4 and len(above[-1]) == len(block[-1]):
                    above += _without_repeated_header(block, above)
                else:
                    caption = between[-1] if between and len(between[-1]) <= 40 else ""
                    tables.append((caption or f"#{len(tables) + 1}", block))
                between = []
        if not tables:
            raise errors.NoHeader(self._lacking(_("这份 Word 文档里没有表格。")))
        return [(caption, _filled_down(rows)) for caption, rows in tables]

    def _lacking(self, cause: str) -> errors.TableError:
        """What seems to be missing may be there as a picture."""
        if next(self._body.iter("{*}blip", "{*}imagedata"), None) is not None:  # type: ignore[union-attr]
            cause = _("要读的内容是图片或扫描件。请先做文字识别（OCR）。")
        return errors.unreadable(self._name, cause)

    def _part(self, archive: zipfile.ZipFile, pattern: str) -> Element | None:
        for part in archive.infolist():
            if re.fullmatch(pattern, part.filename.replace("\\", "/").lower()):
                if part.file_size > MOST_XML:
                    raise errors.too_large_unpacked(self._name, MOST_XML)
                parser = etree.XMLParser(
                    resolve_entities=False, remove_comments=True, remove_pis=True
                )
                try:
                    root = etree.fromstring(archive.read(part), parser)
                except etree.XMLSyntaxError as error:
                    raise errors.damaged(self._name) from error
                if root.getroottree().docinfo.doctype:  # Word never writes one
                    raise errors.damaged(self._name)
                return root
        return None

    def _read(self, parent: Element) -> Iterator[Paragraph | Rows]:
        for element in children(parent, "p", "tbl"):
            if tag(element) == "p":
                yield from self._paragraph(element)
            else:
                yield self._rows(element)

    def _paragraph(self, element: Element) -> Iterator[Paragraph]:
        own, text = child(element, "pPr"), "".join(_pieces(element)).translate(SYMBOLS).strip()
        style = self._style(setting(own, "pStyle"))
        if style.is_contents or (not text and child(own, "rPr", "del") is not None):
            return
        list_id = setting(own, "numPr", "numId") or style.list_id
        depth = whole(setting(own, "numPr", "ilvl"), style.depth)
        number = self._numbering.next(list_id, depth) if list_id else ""
        outline = setting(own, "outlineLvl")
        heading = style.heading if outline is None else _heading(outline)
        first, *rest = f"{number} {text}".split("\n")
        yield Paragraph(first.strip(), heading)
        yield from (Paragraph(line.strip()) for line in rest)

    def _style(self, style_id: str | None) -> Style:
        if style_id not in self._styles:
            chain: list[Element] = []
            parent = style_id
            while (found := self._definitions.get(parent)) is not None and found not in chain:
                chain.append(found)
                parent = setting(found, "basedOn")

            def inherited(*path: str) -> str | None:
                return next(filter(None, (setting(one, *path) for one in chain)), None)

            list_id = inherited("pPr", "numPr", "numId")
            tied = self._numbering.depth_of(list_id, style_id) if list_id else 0
            self._styles[style_id] = Style(
                heading=_heading(inherited("pPr", "outlineLvl")),
                is_contents=bool(re.match(r"(?i)toc ?\d|contents \d", inherited("name") or "")),
                list_id=list_id,
                depth=tied or whole(inherited("pPr", "numPr", "ilvl"), 0),
            )
        return self._styles[style_id]

    def _rows(self, table: Element) -> Rows:
        grid = [attribute(one, "w") for one in children(child(table, "tblGrid"), "gridCol")]
        is_column = [not 0 < whole(width, 0) < SLIVER for width in grid] + [True] * MOST_COLUMNS
        column_at = [0, *accumulate(is_column[:MOST_COLUMNS])]
        rows: Rows = []
        for row in children(table, "tr"):
            if child(row, "trPr", "del") is not None:
                continue
            line: list[str | None] = []
            place = whole(setting(row, "trPr", "gridBefore"), 0)
            for cell in children(row, "tc"):
                line += [""] * (column_at[min(place, MOST_COLUMNS)] - len(line))
                is_merged = setting(cell, "tcPr", "vMerge") in ("", "continue")
                line.append(None if is_merged else self._cell(cell))
                place += whole(setting(cell, "tcPr", "gridSpan"), 1)
            rows.append(line[:MOST_COLUMNS])
        width = max(column_at[min(len(grid), MOST_COLUMNS)], *map(len, rows), 0)
        return [line + [""] * (width - len(line)) for line in rows]

    def _cell(self, cell: Element) -> str:
        lines = []
        for block in self._read(cell):
            if isinstance(block, Paragraph):
                lines.append(block.text)
            else:
                lines += [" ".join(filter(None, row)) for row in block]
        return "\n".join(filter(None, lines))


def _pieces(element: Element) -> Iterator[str]:
    for inner in element:
        name = tag(inner)
        if name == "t":
            is_raised = setting(element, "rPr", "vertAlign") == "superscript"
            yield (inner.text or "").translate(RAISED) if is_raised else inner.text or ""
        elif name == "sym":
            code = attribute(inner, "char") or ""
            if attribute(inner, "font") == "Symbol" and re.fullmatch(r"[0-9A-Fa-f]{2,4}", code):
                yield chr(0xF000 | int(code, 16))
        elif name in SIGNS:
            yield SIGNS[name]
        elif name not in UNSEEN and not is_on(inner, "rPr", "vanish"):
            yield from _pieces(inner)


def _heading(outline: str | None) -> int:
    depth = whole(outline, DEPTHS)
    return depth + 1 if depth < DEPTHS else 0


def _without_repeated_header(rows: Rows, above: Rows) -> Rows:
    repeated = 0
    while repeated < min(len(rows), len(above)) and rows[repeated] == above[repeated]:
        repeated += 1
    return rows[repeated:]


def _filled_down(rows: Rows) -> list[list[str]]:
    filled: list[list[str]] = []
    for row in rows:
        above = filled[-1] if filled else [""] * len(row)
        filled.append([up if cell is None else cell for cell, up in zip(row, above, strict=True)])
    return filled
