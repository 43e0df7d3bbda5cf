"""Reading a log: its rows as descriptions, and its levels as codes."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from django.utils.translation import gettext as _

from assistant.vocabulary import mentions, placed
from knowledge.files.tables import Table, TableError, parse_tables, read_level, says_no_level

MOST_ROWS = 1_000_000  # what a sheet of the result can hold
DESCRIBING = ("defect", "phenomenon", "job")
PLACING = ("station", "line", "voltage", "asset", "kind", "component", "part")


@dataclass(frozen=True)
class Entry:
    table: Table
    number: int

    @property
    def text(self) -> str:
        """The row as an inspector would say it, each thing once. Empty if it describes nothing."""
        said = self._texts("defect", "phenomenon") or self._texts("job")
        text = ""
        for piece in sorted(said, key=len, reverse=True):
            if not mentions(text, piece):
                text += f"，{piece}" if text else piece
        place = {field: next(iter(self._texts(field)), "") for field in PLACING}
        place["voltage"] += "kV" * place["voltage"].isdecimal()
        return text and placed(list(place.values()), text)

    @property
    def recorded(self) -> str:
        """The level as the log spells it, or nothing."""
        spelled = self._texts("level")
        return next((text for text in spelled if not says_no_level(text)), "")

    @property
    def recorded_level(self) -> str | None:
        return read_level(self.recorded)

    def _texts(self, *fields: str) -> list[str]:
        texts = (text for field in fields for text in self.table.texts(self.number, field))
        return [text for text in texts if re.search(r"\w", text)]  # "/" and "—" mean none


def read_log(content: bytes, name: str, column: str = "") -> list[Table]:
    """`column` is the description's heading, for a log that has an unusual one."""
    headings = dict(_words()["headings"])
    if column:
        headings |= {field: [] for field in DESCRIBING} | {"defect": [column]}
    headings["text"] = [heading for field in DESCRIBING for heading in headings[field]]
    tables = parse_tables(content, name, ["text"], headings)
    if sum(len(table.cells) for table in tables) > MOST_ROWS:
        message = _("%(name)s 超过了 %(most)s 行，请拆分。")
        raise TableError(message % {"name": name, "most": MOST_ROWS})
    return tables


def entries(tables: list[Table]) -> list[Entry]:
    return [Entry(table, number) for table in tables for number in table.numbers]


def headings_read(tables: list[Table], *fields: str) -> list[str]:
    headings = (
        " ".join(str(table.cells[table.header - 1][column]).split())
        for table in tables
        for column in sorted(column for field in fields for column in table.columns[field])
    )
    return list(dict.fromkeys(headings))


@cache
def _words() -> dict[str, Any]:
    return yaml.safe_load(Path(__file__).with_name("log_words.yaml").read_text(encoding="utf-8"))
