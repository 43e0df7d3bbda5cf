"""The result of reading a table: plain data, to be shown, approved and added to a pack."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from knowledge.importing.additions import Additions, extended
from knowledge.importing.prose.parsed import question
from knowledge.pack import DEFECTS


@dataclass(frozen=True)
class ImportedRow:
    table: str  # DEFECTS or JOBS: where in a pack's content the row belongs
    row: dict[str, str]
    sheet: str
    number: int
    flags: list[str] = field(default_factory=list)  # doubts, for a person to settle
    notes: list[str] = field(default_factory=list)  # how it was read, where that is worth telling
    needs: Additions = field(default_factory=dict)

    @property
    def wording(self) -> str:
        return self.row["wording"]

    def as_question(self) -> "ImportedRow":
        """The row resting on no reading of its prose, which is safe while a doubt stands."""
        if self.table != DEFECTS or not self.row["when"]:
            return self
        asked = question(self.wording)
        needs = {key: value for key, value in self.needs.items() if key != "facts"}
        return replace(self, row=self.row | {"when": asked.when}, needs=needs | asked.needs)


@dataclass(frozen=True)
class Imported:
    standard: str
    rows: list[ImportedRow]

    def added_to(
        self, content: Mapping[str, Any], rows: Iterable[ImportedRow] | None = None
    ) -> dict[str, Any]:
        """A pack's content with these rows, or all, in place of the standard's earlier ones."""
        chosen = self.rows if rows is None else list(rows)
        merged = extended(content, extended({}, *(row.needs for row in chosen)))
        for table in {row.table for row in self.rows}:
            kept = [row for row in content[table] if row.get("standard") != self.standard]
            merged[table] = kept + [row.row for row in chosen if row.table == table]
        return merged
