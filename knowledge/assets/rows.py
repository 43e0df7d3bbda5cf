"""Reading an inventory file into rows. Nothing here touches the database."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from typing import Any

import dateutil.parser
from django.utils.translation import gettext as _

from classifiers.text import normalise
from knowledge.assets import spelling
from knowledge.assets.spelling import folded, pattern
from knowledge.files.tables import Table, TableError, parse_tables

MOST_ROWS = 500_000
MOST_CHARACTERS = 100
TEXTS = ("name", "code", "kind", "model", "maker")
YEAR_FIRST = re.compile(
    r"(\d{4}) ?[-/.年] ?(\d\d?) ?(?:[-/.月] ?(\d\d?)(?!\d).*|月)?|(\d{4})(\d\d)(\d\d)"
)
YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?!\d).*")
MONTH_NAMED = re.compile(r"(\d\d?[ -][a-z]{3,9}|[a-z]{3,9}\.? \d\d?),?[ -]\d{4}")
EXCEL_EPOCH, EXCEL_DAYS = date(1899, 12, 30), range(18_000, 60_000)  # 1949 to 2064
# What Excel makes of a long number that it was not told is text.
ROUNDED_CODE = re.compile(r"\d(\.\d+)?e\+\d+", re.IGNORECASE)


@dataclass
class Row:
    where: str
    station: str
    bay: str
    fields: dict[str, Any]  # only those that are filled in
    attributes: dict[str, str]


@dataclass
class Reading:
    rows: list[Row] = field(default_factory=list)
    errors: list[tuple[str, str]] = field(default_factory=list)
    warnings: list[tuple[str, str]] = field(default_factory=list)
    sheets: list[dict[str, Any]] = field(default_factory=list)  # how each one's columns were read


def read_inventory(content: bytes, name: str, station: str = "") -> Reading:
    """`station` is for the rows that the file gives none."""
    tables = parse_tables(content, name, ["name"], spelling.words()["headings"])
    if sum(len(table.numbers) for table in tables) > MOST_ROWS:
        message = _("%(name)s 超过了 %(most)s 行，请拆分。")
        raise TableError(message % {"name": name, "most": MOST_ROWS})
    reading = Reading()
    for table in tables:
        _Sheet(table, reading).read(station or _titled_station(table, name))
    if not reading.rows and not reading.errors:
        raise TableError(_("%(name)s 里没有设备。") % {"name": name})
    return reading


class _Sheet:
    def __init__(self, table: Table, reading: Reading) -> None:
        self.table, self.reading = table, reading
        self.columns: dict[str, int] = {}
        for name, columns in table.columns.items():
            if free := [column for column in columns if column not in self.columns.values()]:
                self.columns[name] = free[0]
        if "line" in self.columns:  # beside a station, a line is only an attribute
            self.columns.setdefault("station", self.columns.pop("line"))
        titles = [self._title(column, title) for column, title in enumerate(table.titles)]
        kept = set(self.columns.values()) - {self.columns.get("number")}
        self.extra = {column: title for column, title in enumerate(titles) if column not in kept}
        self.titles = {name: titles[column] for name, column in self.columns.items()}

    def read(self, station: str) -> None:
        if not station and "station" not in self.columns:
            message = _("没有变电站或线路一列。请加上这一列，或在导入时指定站名。")
            self.reading.errors.append((self._where(self.table.header), message))
            return
        before, bay = len(self.reading.rows), ""
        for number in self.table.numbers:
            cells = {name: self._cell(number, column) for name, column in self.columns.items()}
            # Merged cells, once saved as CSV, are blank below their first row.
            is_same_station = "station" in cells and not cells["station"]
            is_blank = "bay" in cells and not self.table.text(number, self.columns["bay"])
            bay = bay if is_same_station and is_blank else cells.get("bay", "")
            if self._is_asset(number, cells):
                station = cells.get("station") or station
                self._add(number, station, bay, cells)
        self.reading.sheets.append(
            {
                "name": self.table.sheet,
                "rows": len(self.reading.rows) - before,
                "columns": self.titles,
                "attributes": list(self.extra.values()),
            }
        )

    def _is_asset(self, number: int, cells: dict[str, str]) -> bool:
        line = [str(cell).strip() for cell in self.table.cells[number - 1]]
        opening = folded(cells["name"] or next(filter(None, line), ""))
        if not cells.get("code") and (
            pattern("remark").fullmatch(opening)
            or any(pattern("total").fullmatch(cell.lower()) for cell in line)
        ):
            return False
        if not (cells["name"] or cells.get("number")):
            self.reading.warnings.append((self._where(number), _("没有设备名称，这一行未导入。")))
            return False
        return True

    def _add(self, number: int, station: str, bay: str, cells: dict[str, str]) -> None:
        where = self._where(number)
        fields: dict[str, Any] = {name: cells[name] for name in TEXTS if cells.get(name)}
        fields["name"] = _full_name(cells)
        if "kind" not in self.columns and self.table.sheet:
            fields["sheet"] = self.table.sheet
        attributes = {t: text for c, t in self.extra.items() if (text := self._cell(number, c))}
        for name, read in ("voltage", read_voltage), ("in_service", self._date):
            if not (text := cells.get(name, "")):
                continue
            if value := read(folded(text)):
                fields[name] = value
            else:
                attributes[self.titles[name]] = text
                message = _("读不懂%(column)s“%(text)s”，已按原文存为属性。")
                self.reading.warnings.append(
                    (where, message % {"column": self.titles[name], "text": text[:40]})
                )
        errors = [(where, error) for error in _faults(station, bay, fields)]
        self.reading.errors += errors
        if not errors:
            self.reading.rows.append(Row(where, station, bay, fields, attributes))

    def _date(self, text: str) -> date | None:
        return _date(text, self._days_first)

    @cached_property
    def _days_first(self) -> set[bool]:
        """What the column's other dates show of the order of day and month."""
        texts = (self._cell(number, self.columns["in_service"]) for number in self.table.numbers)
        pairs = ((int(m[1]), int(m[2])) for m in map(YEAR_LAST.fullmatch, texts) if m)
        return {first > 12 for first, second in pairs if max(first, second) > 12}

    def _cell(self, number: int, column: int) -> str:
        text = " ".join(self.table.text(number, column).split())
        return "" if len(text) < 5 and pattern("blank").fullmatch(folded(text)) else text

    def _title(self, column: int, title: str) -> str:
        """A column with no heading of its own goes by the one above it."""
        has_own = self.table.text(self.table.header, column) or self.table.header == 1
        return title if has_own else self.table.text(self.table.header - 1, column) or title

    def _where(self, number: int) -> str:
        return f"{self.table.sheet}!{number}" if self.table.sheet else str(number)


def _faults(station: str, bay: str, fields: dict[str, Any]) -> Iterator[str]:
    if not spelling.station_parts(station)[0]:
        yield _("没有写变电站或线路。")
    for text in (station, bay, *(fields.get(name, "") for name in TEXTS)):
        if len(text) > MOST_CHARACTERS:
            message = _("“%(text)s…”超过了 %(most)s 个字。")
            yield message % {"text": text[:20], "most": MOST_CHARACTERS}
    if ROUNDED_CODE.fullmatch(code := fields.get("code", "")):
        yield _("编码 %(code)s 已被表格软件当作数字舍入。请把这一列设为文本后重填。") % {
            "code": code
        }


def _full_name(cells: dict[str, str]) -> str:
    """With the dispatch number and the phase, where those have columns of their own."""
    name, number, phase = cells["name"], cells.get("number", ""), folded(cells.get("phase", ""))
    if not name or (number and not re.search(r"\d", pattern("voltage").sub("", folded(name)))):
        name = f"{name} {number}".strip()
    if re.fullmatch("[abc]相?", phase) and not spelling.phase(name):
        name += f" {phase[0].upper()}相"
    return name


def read_voltage(text: str) -> str:
    """A bare figure is in kilovolts, but for those that only volts come in."""
    if re.fullmatch(r"[\d./]+", text := folded(text)):
        text += "v" if pattern("in_volts").fullmatch(text) else "kv"
    return spelling.voltage_in(text)


def _date(text: str, days_first: set[bool]) -> date | None:
    """None where the day and the month could be either way round."""
    with suppress(ValueError):
        if found := YEAR_FIRST.fullmatch(text):
            year, month, day, *_rest = [*map(int, filter(None, found.groups())), 1]
            return date(year, month, day)
        if found := YEAR_LAST.fullmatch(text):
            first, second, year = map(int, found.groups())
            orders = {first > 12} if max(first, second) > 12 or first == second else days_first
            month, day = (second, first) if orders == {True} else (first, second)
            return date(year, month, day) if len(orders) == 1 else None
        if MONTH_NAMED.fullmatch(text):
            return dateutil.parser.parse(text).date()
        if text.isdecimal() and int(text) in EXCEL_DAYS:
            return EXCEL_EPOCH + timedelta(days=int(text))
    return None


def _titled_station(table: Table, file: str) -> str:
    above = [str(cell) for line in table.cells[: table.header - 1] for cell in line]
    for title in (*above, table.sheet, file):
        typed = normalise(title[:200])
        if found := pattern("titled_station").search(typed.text):
            return typed.quote(*found.span())
    stem, endings = spelling.station_parts(table.sheet)
    is_a_name = len(stem) > 1 and table.sheet.endswith(endings)
    return table.sheet if is_a_name and not pattern("equipment_sheet").search(table.sheet) else ""
