"""Writing tables for Excel. No cell ever runs as a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from enum import Enum
from functools import cache
from typing import IO, Any, NamedTuple

from xlsxwriter import Workbook

from knowledge.files.tables import FORMULA_SIGNS

SIGNED_NUMBER = re.compile(r"[+-]\d+(\.\d+)?")
TIME_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


class Tone(Enum):
    PLAIN = ""
    HEADER = "#E2F1EE"
    WARNING = "#FDF0DC"
    ALARM = "#FDD5D1"


class Line(NamedTuple):
    cells: Sequence[Any]
    tone: Tone = Tone.PLAIN


class Sheet(NamedTuple):
    name: str
    widths: Sequence[int]
    lines: Iterable[Line]


def write_xlsx(target: IO[bytes], sheets: Iterable[Sheet]) -> None:
    with Workbook(target, {"constant_memory": True}) as book:

        @cache
        def style(tone: Tone, number_format: str) -> Any:
            look = {
                "bold": tone is Tone.HEADER,
                "bg_color": tone.value,
                "num_format": number_format,
            }
            return book.add_format({name: value for name, value in look.items() if value})

        for name, widths, lines in sheets:
            sheet = book.add_worksheet(re.sub(r"[\[\]:*?/\\]", " ", name)[:31].strip("'") or None)
            for column, width in enumerate(widths):
                sheet.set_column(column, column, width)
            row = header = 0
            for row, (cells, tone) in enumerate(lines):
                header = row if tone is Tone.HEADER else header
                for column, cell in enumerate(cells):
                    write = sheet.write_string if cell and isinstance(cell, str) else sheet.write
                    write(row, column, cell, style(tone, TIME_FORMATS.get(type(cell), "")))
            sheet.freeze_panes(header + 1, 0)
            sheet.autofilter(header, 0, row, len(widths) - 1)


def write_csv(target: IO[str], sheets: Iterable[Sheet]) -> None:
    """The sheets one below another."""
    writer = csv.writer(target)
    for sheet in sheets:
        writer.writerows(map(_guarded, line.cells) for line in sheet.lines)


def _guarded(cell: Any) -> Any:
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    is_risky = isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_SIGNS)
    return f"'{cell}" if is_risky and not SIGNED_NUMBER.fullmatch(cell) else cell
