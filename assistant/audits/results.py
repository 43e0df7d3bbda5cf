"""The user's own table, with the standard's answer beside each row."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from assistant.audits.logs import DESCRIBING, PLACING, headings_read
from assistant.audits.verdicts import Checked, Verdict
from assistant.errors import Refusal
from assistant.vocabulary import citation, level_name
from knowledge.english.naming import named
from knowledge.files.spreadsheets import Line, Sheet, Tone
from knowledge.files.tables import Table
from knowledge.pack import Pack

TONES = {
    Verdict.TOO_LOW: Tone.ALARM,
    Verdict.DOUBTFUL: Tone.WARNING,
    Verdict.TOO_HIGH: Tone.WARNING,
    Verdict.UNKNOWN_LEVEL: Tone.WARNING,
}
MOST_SHOWN = 100  # flagged rows of each verdict, in the summary
SAMPLED, WIDEST = 200, 60  # rows that set a column's width; characters


class Beside(NamedTuple):
    defect_type: str = ""
    level: str = ""
    suggested_level: str = ""
    clauses: str = ""
    verdict: str = ""
    note: str = ""


class Results:
    """Keeps only the cells to be added, so that a long log's replies never pile up."""

    def __init__(self, pack: Pack, tables: list[Table]) -> None:
        self._pack, self._tables = pack, tables
        self._added: dict[tuple[str, int], Line] = {}
        self._counts: Counter[Verdict] = Counter()
        self._flagged: dict[Verdict, list[dict[str, Any]]] = {verdict: [] for verdict in TONES}

    def add(self, checked: Checked) -> None:
        entry, verdict, beside = checked.entry, checked.verdict, self._beside(checked)
        self._added[entry.table.sheet, entry.number] = Line(beside, TONES.get(verdict, Tone.PLAIN))
        self._counts[verdict] += 1
        if verdict in TONES and self._counts[verdict] <= MOST_SHOWN:
            row = {"sheet": entry.table.sheet, "row": entry.number, "text": entry.text}
            self._flagged[verdict].append(row | {"recorded": entry.recorded} | beside._asdict())

    def summary(self) -> dict[str, Any]:
        return {
            "sheets": [table.sheet for table in self._tables if table.sheet],
            "text_columns": headings_read(self._tables, *PLACING, *DESCRIBING),
            "level_columns": headings_read(self._tables, "level"),
            "verdicts": [
                {"code": verdict, "count": count, "rows": self._flagged.get(verdict, [])}
                for verdict in Verdict
                if (count := self._counts[verdict])
            ],
        }

    def sheets(self) -> Iterator[Sheet]:
        for table in self._tables:
            lines = list(self._lines(table))
            sample = (line.cells for line in lines[table.header - 1 :][:SAMPLED])
            widths = [min(max(map(_width, cells)), WIDEST) for cells in zip(*sample, strict=True)]
            yield Sheet(table.sheet, widths, lines)

    def _lines(self, table: Table) -> Iterator[Line]:
        yield from map(Line, table.cells[: table.header - 1])
        headings = _("判定类型"), _("判定等级"), _("建议等级"), _("条款"), _("核对结果"), _("说明")
        titles = table.cells[table.header - 1]
        yield Line([*titles, *headings], Tone.HEADER)
        for number, cells in enumerate(table.cells[table.header :], table.header + 1):
            beside, tone = self._added.get((table.sheet, number), Line(Beside()))
            yield Line([*(cells + [""] * len(titles))[: len(titles)], *beside], tone)

    def _beside(self, checked: Checked) -> Beside:
        pack, reply, verdict = self._pack, checked.outcome, str(checked.verdict.label)
        if isinstance(reply, Refusal):
            return Beside(verdict=verdict, note=str(reply))
        findings, is_decided = reply["findings"], bool(reply["level"])
        types = (named(pack, f["defect_type"]) for f in findings if f["defect_type"])
        clauses = {clause["id"]: clause for finding in findings for clause in finding["clauses"]}
        summaries = "; ".join(clause["summary"] for clause in clauses.values() if is_decided)
        return Beside(
            defect_type="; ".join(dict.fromkeys(types)),
            level=level_name(pack, reply["level"]),
            suggested_level="" if is_decided else level_name(pack, reply["suggested_level"]),
            clauses="; ".join(citation(pack, clause) for clause in clauses.values()),
            verdict=verdict,
            note=f"{reply['message']} {summaries}".strip(),
        )


def _width(cell: object) -> int:
    return 4 + sum(1 if char.isascii() else 2 for char in str(cell)[:WIDEST])
