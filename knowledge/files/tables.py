"""The one reader of users' tables: CSV, TSV, Excel, and the tables of a Word document."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from pathlib import Path
from typing import Any

import yaml
from django.utils.translation import gettext as _
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
)

from classifiers.text import normalise
from knowledge.files.errors import NoHeader, TableError, damaged, encrypted, too_large, unreadable
from knowledge.files.kinds import MOST_BYTES, ZIP, Kind, decode, kind_of

MOST_CELLS = 20_000_000  # on one sheet, counting the empty ones before the last
WORKSHEET = re.compile(r"xl/worksheets/sheet(\d+)\.xml")
DECLARED_END = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')
FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>/]*><(?:v|f|is)')
SEPARATORS = ",;\t|"
HEADER_WITHIN = 20  # rows; a title may stand above it
MOST_NAMED = 9  # headings of one field, in an error
HEADING_NOISE = re.compile(r"\(.*?\)|[\W_]")  # as in "* Description (required)"
WHOLE_NUMBER = re.compile(r"-?\d+\.0+")
FORMULA_SIGNS = tuple("=+-@＝＋－＠\t\r\n")
HEADINGS = {
    "text": [
        "text",
        "description",
        "缺陷描述",
        "缺陷内容",
        "工作内容",
        "作业内容",
        "描述",
        "内容",
        "文本",
    ],
    "label": ["label", "标签", "类别", "类型"],
    "section": ["section", "章节"],
}

Cells = list[list[Any]]  # text, or a workbook's numbers and dates
Headings = Mapping[str, Sequence[str]]  # what each field's column may be headed, best first


class Row(dict[str, str]):
    number: int  # as a spreadsheet shows it


@dataclass(frozen=True)
class Table:
    """A sheet, a Word table or a text file, whole. Rows are numbered as in a spreadsheet."""

    sheet: str
    cells: Cells
    header: int
    columns: dict[str, list[int]]
    numbers: list[int]  # the rows below the header that are not empty

    def texts(self, number: int, field: str) -> list[str]:
        """What a row has in each of a field's columns."""
        line = self.cells[number - 1]
        return [_text(line[column]) for column in self.columns[field] if column < len(line)]

    def text(self, number: int, column: int) -> str:
        line = self.cells[number - 1]
        return _text(line[column]) if column < len(line) else ""

    @property
    def titles(self) -> list[str]:
        """A different name for each column, for a person to choose by."""
        titles: list[str] = []
        for column in range(len(self.cells[self.header - 1])):
            title = " ".join(self.text(self.header, column).split())
            titles.append(
                title if title and title not in titles else f"{title} #{column + 1}".strip()
            )
        return titles


def read_table(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The rows of the first table in a file, with the columns asked for."""
    table = parse_tables(read_file(path), path.name, required, HEADINGS)[0]
    rows = []
    for number in table.numbers:
        row = Row({f: next(iter(table.texts(number, f)), "") for f in [*required, *optional]})
        row.number = number
        rows.append(row)
    return rows


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise unreadable(path, error.strerror) from error
    if len(content) > MOST_BYTES:
        raise too_large(path.name, MOST_BYTES)
    return content


def parse_tables(
    content: bytes, name: str, required: Sequence[str], headings: Headings
) -> list[Table]:
    """Each sheet that has the required columns and some rows. There is at least one.

    Where no column is required, the first of the fullest rows is taken for the header.
    """
    needed = [{_heading(heading) for heading in headings[field]} for field in required]
    try:
        tables = [
            _table(name, sheet, cells, header, headings)
            for sheet, cells in _grids(content, name, needed)
            if (header := _header(cells, needed))
        ]
    except PasswordError as error:
        raise encrypted(name) from error
    except CalamineError as error:
        raise damaged(name) from error
    except csv.Error as error:
        raise unreadable(name, error) from error
    if not tables:
        wanted = "; ".join(" / ".join(headings[field][:MOST_NAMED]) for field in required)
        message = _("%(name)s 的前 %(rows)s 行里没有找到表头。需要有这样的列：%(wanted)s")
        raise NoHeader(message % {"name": name, "rows": HEADER_WITHIN, "wanted": wanted})
    if not any(table.numbers for table in tables):
        raise TableError(_("%(name)s 的表头下面没有内容。") % {"name": name})
    return [table for table in tables if table.numbers]


def read_level(spelled: str) -> str | None:
    """The code of a level, however a table spells it: III for Ⅲ级 or 三级."""
    return _levels().get(_bare(spelled))


def says_no_level(spelled: str) -> bool:
    return _bare(spelled) in _spellings()["no_level"]


def _grids(content: bytes, name: str, needed: list[set[str]]) -> Iterable[tuple[str, Cells]]:
    match kind_of(content, name):
        case Kind.WORKBOOK:
            return _sheets(content, name)
        case Kind.WORD:
            from knowledge.files.word.document import Document  # lxml is slow to load

            return Document(content, name).tables()
        case Kind.PDF:
            raise unreadable(name, _("PDF 里的表格读不可靠。请改用 Excel、CSV 或 Word 表格。"))
    return [("", _delimited(decode(content, name), needed))]


def _table(name: str, sheet: str, cells: Cells, header: int, headings: Headings) -> Table:
    titles = cells[header - 1]
    numbers = []
    for number, line in enumerate(cells[header:], header + 1):
        if any(map(_text, line[len(titles) :])):
            message = _("%(name)s 第 %(row)s 行的单元格比表头多。含分隔符的文字要加引号。")
            raise TableError(message % {"name": name, "row": number})
        if any(map(_text, line)) and line != titles:
            numbers.append(number)
    names = list(_column_names(titles, cells[header - 2] if header > 1 else []))
    columns = {
        field: [i for known in map(_heading, listed) for i, own in enumerate(names) if known in own]
        for field, listed in headings.items()
    }
    return Table(sheet, cells, header, columns, numbers)


def _column_names(titles: list[Any], above: list[Any]) -> Iterator[set[str]]:
    """A column goes by its own heading, and by that after its group's; or by the one above."""
    group = ""
    for column, title in enumerate(map(_heading, titles)):
        upper = _heading(above[column]) if column < len(above) else ""
        group = upper or group
        yield {title, group + title} if title else {upper} - {""}


def _header(cells: Cells, needed: list[set[str]]) -> int | None:
    """The header's row number. Where its cells are merged down over several rows, the last."""
    if not needed:
        filled = [sum(map(bool, map(_text, line))) for line in cells[:HEADER_WITHIN]]
        return filled.index(max(filled)) + 1 if any(filled) else None
    found = None
    for number, line in enumerate(cells[:HEADER_WITHIN], 1):
        titles = set(map(_heading, line))
        if all(titles & headings for headings in needed):
            found = number
        elif found:
            break
    return found


def _heading(cell: object) -> str:
    return HEADING_NOISE.sub("", normalise(str(cell)[:80]).text)


def _text(cell: object) -> str:
    text = str(cell)
    if WHOLE_NUMBER.fullmatch(text):  # a workbook has only floats, and so have its exports
        return text.partition(".")[0]
    is_guarded = text.startswith("'") and text.startswith(FORMULA_SIGNS, 1)  # by a CSV export
    return text[is_guarded:].replace("\0", "").strip()


def _sheets(content: bytes, name: str) -> Iterator[tuple[str, Cells]]:
    if content.startswith(ZIP):
        _refuse_far_cells(content, name)
    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            try:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
            except MergedCellsNotSupported:  # OpenDocument
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                yield about.name, _cells(sheet, name)
            else:
                yield about.name, _filled_down(_cells(sheet, name), sheet)


def _cells(sheet: CalamineSheet, name: str) -> Cells:
    rows, columns = sheet.end or (0, 0)
    if (rows + 1) * (columns + 1) > MOST_CELLS:
        raise _too_many_cells(name, sheet.name)
    return sheet.to_python(skip_empty_area=False)


def _refuse_far_cells(content: bytes, name: str) -> None:
    """Before the library makes room for every empty cell on the way to one."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for part in filter(None, map(WORKSHEET.fullmatch, archive.namelist())):
            with archive.open(part[0]) as sheet:
                opening = sheet.read(2048)
                # What a sheet declares counts cells that are only formatted, so it is only a hint.
                if _area(DECLARED_END.findall(opening)) > MOST_CELLS:
                    ends = (cell.groups() for cell in FILLED_CELL.finditer(opening + sheet.read()))
                    if _area(ends) > MOST_CELLS:
                        raise _too_many_cells(name, f"#{part[1]}")


def _area(cells: Iterable[Sequence[bytes]]) -> int:
    widest, rows = (0, b""), 0
    for column, row in cells:
        widest, rows = max(widest, (len(column), column)), max(rows, int(row))
    return rows * reduce(lambda number, letter: 26 * number + letter - ord("@"), widest[1], 0)


def _too_many_cells(name: str, sheet: str) -> TableError:
    message = _("%(name)s 的工作表 %(sheet)s 太大，请拆分，或删去远处零散的单元格。")
    return TableError(message % {"name": name, "sheet": sheet})


def _filled_down(cells: Cells, sheet: CalamineSheet) -> Cells:
    """A cell merged over several rows holds for each of them."""
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges or []:
        for line in cells[top + 1 : bottom + 1]:
            line[left : left + 1] = cells[top][left : left + 1]
    return cells


def _delimited(text: str, needed: list[set[str]]) -> Cells:
    """Split by the separator under which the header appears, with the most columns."""
    opening = text.splitlines()[:HEADER_WITHIN]

    def width(separator: str) -> int:
        cells = list(csv.reader(opening, delimiter=separator, skipinitialspace=True))
        header = _header(cells, needed)
        return len(cells[header - 1]) if header else 0

    separator = max(SEPARATORS, key=width)
    if not width(separator):
        return []
    if width(separator) == 1:  # one column: its commas are part of the text
        separator = "\x1f"
    lines = io.StringIO(text, newline=None)
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))


def _bare(level: str) -> str:
    return re.sub(_spellings()["around_a_level"], "", normalise(level[:40]).text)


@cache
def _levels() -> dict[str, str]:
    listed = _spellings()["levels"].items()
    return {_bare(word): level for level, words in listed for word in (level, *words)}


@cache
def _spellings() -> dict[str, Any]:
    file = Path(__file__).with_name("level_spellings.yaml")
    return yaml.safe_load(file.read_text(encoding="utf-8"))
