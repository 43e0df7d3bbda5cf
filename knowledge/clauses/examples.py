"""Importing the notes that a site has already filed under its clauses."""

import hashlib
from collections import defaultdict
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from knowledge.clauses.models import FiledNote
from knowledge.clauses.reading import CLAUSE_HEADINGS
from knowledge.files.errors import TableError
from knowledge.files.tables import HEADINGS, parse_tables
from knowledge.pack import CLAUSES, Pack

MOST_ROWS = 100_000
MOST_CHARACTERS = 2000
NOTE_HEADINGS = {
    "text": ["隐患描述", "问题描述", *HEADINGS["text"], "记录", "note"],
    "clause": [name for name in CLAUSE_HEADINGS["clause"] if name not in ("编号", "序号", "no")],
}


class Imported(NamedTuple):
    added: int
    known: int
    left_out: list[str]  # for each such row, why

    def __str__(self) -> str:
        message = _("新增 %(added)s 条，已有 %(known)s 条，未导入 %(left)s 条。")
        return message % {"added": self.added, "known": self.known, "left": len(self.left_out)}


def import_notes(pack: Pack, content: bytes, name: str) -> Imported:
    """A row names its clause by id, or by a number that only one standard has."""
    tables = parse_tables(content, name, ["text", "clause"], NOTE_HEADINGS)
    if sum(len(table.numbers) for table in tables) > MOST_ROWS:
        message = _("%(name)s 超过了 %(most)s 条。请拆分成几个文件。")
        raise TableError(message % {"name": name, "most": f"{MOST_ROWS:,}"})
    ids, notes, left_out = _ids(pack), {}, []
    for table in tables:
        for number in table.numbers:
            text, clause = ("".join(table.texts(number, field)[:1]) for field in NOTE_HEADINGS)
            found = ids.get(clause.casefold(), [])
            if fault := _fault(text, clause, found):
                where = _("%(sheet)s 第 %(row)s 行：%(fault)s")
                where %= {"sheet": table.sheet, "row": number, "fault": fault}
                left_out.append(where.strip())
            else:
                digest = hashlib.sha256(f"{found[0]}\n{text}".encode()).hexdigest()
                notes[digest] = FiledNote(text=text, clause=found[0], digest=digest)
    with transaction.atomic():
        before = FiledNote.objects.count()
        FiledNote.objects.bulk_create(notes.values(), batch_size=2000, ignore_conflicts=True)
        added = FiledNote.objects.count() - before
    rows = sum(len(table.numbers) for table in tables)
    return Imported(added, rows - added - len(left_out), left_out)


def _ids(pack: Pack) -> dict[str, list[str]]:
    rows, by_number = pack.content.get(CLAUSES, ()), defaultdict(list)
    for row in rows:
        by_number[row["clause"].casefold()].append(row["id"])
    return by_number | {row["id"].casefold(): [row["id"]] for row in rows}


def _fault(text: str, clause: str, found: list[str]) -> str:
    if not 0 < len(text) <= MOST_CHARACTERS:
        return _("记录须有 1 至 %(most)s 个字符。") % {"most": MOST_CHARACTERS}
    if not found:
        return _("已发布的条款里没有“%(clause)s”。") % {"clause": clause[:40]}
    if len(found) > 1:
        return _("有几个条款叫“%(clause)s”，请写其中一个的编号：%(ids)s") % {
            "clause": clause[:40],
            "ids": ", ".join(found[:5]),
        }
    return ""
