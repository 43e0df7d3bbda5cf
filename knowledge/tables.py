"""The one reader of users' tables: CSV, TSV and Excel."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineWorkbook

from classifiers.text import normalise

MOST_BYTES = 200 * 2**20
SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".ods"}
ENCODINGS = ["utf_8", "utf_16", "gb18030"]
SEPARATORS = ",;\t|"
HEADER_WITHIN = 20  # rows; a title may stand above it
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

Cells = list[list[str]]


class TableError(ValueError):
    """A table cannot be read; the message names the cause."""

    code = "invalid_table"


class Row(dict[str, str]):
    number: int  # as a spreadsheet shows it


def read_table(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The rows below the header that are not empty, with the columns asked for."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise TableError(f"{path} is larger than {MOST_BYTES // 2**20} MB.")
        if path.suffix.lower() in SPREADSHEETS:
            cells = _spreadsheet(path, required)
        else:
            cells = _delimited(path, required)
    except (OSError, CalamineError, csv.Error) as error:
        raise TableError(f"Cannot read {path}: {error}") from error
    top = _header_row(cells, required)
    if top is None:
        names = " and ".join(f"one of {', '.join(HEADINGS[name])}" for name in required)
        raise TableError(f"{path} has no header row. It needs a column headed {names}.")
    columns = {name: _column(cells[top], name) for name in [*required, *optional]}
    rows = []
    for number, line in enumerate(cells[top + 1 :], top + 2):
        if any(cell.strip() for cell in line[len(cells[top]) :]):
            raise TableError(
                f"Row {number} of {path} has more cells than the header. Quote its text."
            )
        if any(cell.strip() for cell in line) and line != cells[top]:
            row = Row({name: _cell(line, column) for name, column in columns.items()})
            row.number = number
            rows.append(row)
    if not rows:
        raise TableError(f"{path} has no rows below its header.")
    return rows


def _spreadsheet(path: Path, required: Sequence[str]) -> Cells:
    """The first sheet that has the header."""
    with CalamineWorkbook.from_path(path) as book:
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            cells = [[_as_typed(cell) for cell in line] for line in sheet]
            if _header_row(cells, required) is not None:
                return cells
    return []


def _as_typed(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _delimited(path: Path, required: Sequence[str]) -> Cells:
    """Split by the separator under which the header appears, with the most columns."""
    decoded = from_bytes(path.read_bytes(), cp_isolation=ENCODINGS, threshold=1).best()
    if decoded is None:
        raise TableError(f"{path} is not text in UTF-8, UTF-16 or GB18030.")
    text = str(decoded)
    opening = text.splitlines()[:HEADER_WITHIN]

    def width(separator: str) -> int:
        cells = list(csv.reader(opening, delimiter=separator, skipinitialspace=True))
        top = _header_row(cells, required)
        return 0 if top is None else len(cells[top])

    separator = max(SEPARATORS, key=width)
    if width(separator) == 1:  # one column: its commas are part of the text
        separator = "\x1f"
    lines = io.StringIO(text, newline=None)
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))


def _header_row(cells: Cells, required: Sequence[str]) -> int | None:
    for number, line in enumerate(cells[:HEADER_WITHIN]):
        if all(_column(line, name) is not None for name in required):
            return number
    return None


def _column(header: list[str], name: str) -> int | None:
    headings = [normalise(cell).text.strip() for cell in header]
    return next((headings.index(known) for known in HEADINGS[name] if known in headings), None)


def _cell(line: list[str], column: int | None) -> str:
    return (
        line[column].replace("\0", "").strip() if column is not None and column < len(line) else ""
    )
