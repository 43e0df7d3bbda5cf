"""A table's lines by field, with what merged cells left blank filled in from above."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from classifiers.text import HAN, normalise
from knowledge.files.errors import TableError
from knowledge.files.tables import Table, read_level, says_no_level
from knowledge.importing.words import words_in
from knowledge.pack import Scale

LONGEST_CELL = 1000
WRAPPED = re.compile(rf"(?<=[{HAN}])\s+|\s+(?=[{HAN}])")


@dataclass
class Line:
    file: str
    sheet: str
    number: int
    cells: dict[str, str]
    flags: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        return self.cells.get(name, "")

    @property
    def clause(self) -> str:
        return self["clause"] or f"{self.sheet} 第{self.number}行".strip()

    def error(self, cause: str) -> TableError:
        where = {"file": f"{self.file} {self.sheet}".strip(), "row": self.number, "cause": cause}
        return TableError(_("%(file)s 第 %(row)s 行：%(cause)s") % where)

    def level(self, cells: Sequence[str], scale: Scale) -> str | None:
        """The highest level that the cells give. None where they all say that there is none."""
        levels = set()
        for cell in cells:
            for written in [cell] if read_level(cell) else re.split("[或至到/、~～,，-]", cell):
                if is_a("nothing", written) or says_no_level(written):
                    continue
                level = written if written in scale.levels else read_level(written)
                if level not in scale.levels:
                    cause = _("不认识等级“%(level)s”。可以写：%(levels)s。")
                    raise self.error(cause % {"level": cell, "levels": "、".join(scale.levels)})
                levels.add(level)
        if len(levels) > 1:
            self.notes.append(_("这一行写了几个等级，取了最高的。"))
        return max(levels, key=scale.rank, default=None)


def is_a(kind: str, text: str) -> bool:
    return bool(re.fullmatch(words_in("layout")[kind], normalise(text).text.strip()))


def tidy(name: str) -> str:
    """A name without the line breaks, numbering and full stop that a table may give it."""
    name = re.sub(words_in("layout")["numbering"], "", " ".join(name.split()))
    return WRAPPED.sub("", name).strip("。.;；,， ")


def lines_of(file: str, table: Table, nested: Sequence[str]) -> Iterator[Line]:
    """`nested` runs from the outermost field in. A blank is filled until one of them changes."""
    above: dict[str, str] = {}
    for number in table.numbers:
        cells = {name: next(iter(table.texts(number, name)), "") for name in table.columns}
        line = Line(file, table.sheet, number, cells)
        if max(map(len, cells.values())) > LONGEST_CELL:
            raise line.error(_("有单元格超过了 %(most)s 个字。") % {"most": LONGEST_CELL})
        if _is_a_remark(table, number):
            continue
        for name in cells:
            cells[name] = above.get(name, "") if is_a("ditto", cells[name]) else cells[name]
        for name in nested:
            if cells[name]:
                break
            cells[name] = above.get(name, "")
        above = dict(cells)
        yield line


def _is_a_remark(table: Table, number: int) -> bool:
    first = next(filter(None, (str(cell).strip() for cell in table.cells[number - 1])), "")
    return is_a("footnote", first.split("\n")[0])
