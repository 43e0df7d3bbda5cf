"""Reading clauses from a table, or from the numbered paragraphs of a regulation."""

import hashlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from django.utils.translation import gettext as _

from knowledge.clauses.outline import provisions
from knowledge.files.documents import read_document
from knowledge.files.errors import TableError
from knowledge.files.kinds import Kind, kind_of
from knowledge.files.tables import HEADINGS, Table, parse_tables

MOST_CLAUSES = 20_000  # in one file
FEW_SENTENCES = 3  # a table may have some numbered notes beside it
SECTION_BREAK = " / "
CLAUSE_HEADINGS = {
    "text": [
        *("条款内容", "条文内容", "条文", "检查内容", "检查标准", "检查要求", "正文"),
        *HEADINGS["text"],
        *("要求", "requirement"),
    ],
    "id": ["id", "编码"],
    "clause": [
        "clause",
        "条款号",
        "条文号",
        "条款编号",
        "条号",
        "条款",
        "编号",
        "序号",
        "number",
        "no",
    ],
    "section": [*HEADINGS["section"], "检查项目", "项目"],
    "label": [*HEADINGS["label"], "分类", "category"],
}


class Read(NamedTuple):
    own_id: str
    clause: str
    section: str
    label: str
    text: str


def read_clauses(
    content: bytes,
    filename: str,
    standard_name: str,
    taken: Collection[str] = (),
    tables: bool = True,
) -> list[dict[str, str]]:
    """Rows for a pack's `clauses`, in the file's order. There is at least one.

    A clause keeps the file's id unless that is `taken`. Any other id comes from the standard's name
    and the clause's number, so that it stays the same when a revised file is read.
    Without `tables`, a Word document's tables are never taken for lists of clauses.
    """
    found = _read(content, filename, tables)
    if len(found) > MOST_CLAUSES:
        message = _("%(name)s 超过了 %(most)s 条。请拆分成几个文件。")
        raise TableError(message % {"name": filename, "most": f"{MOST_CLAUSES:,}"})
    prefix = "R" + hashlib.sha256(standard_name.encode()).hexdigest()[:4].upper()
    used, repeats = set(taken), dict[str, int]()
    rows = []
    for own_id, clause, section, label, text in found:
        key = stem = own_id if own_id and own_id not in used else f"{prefix}-{own_id or clause}"
        while key in used:
            repeats[stem] = repeats.get(stem, 1) + 1
            key = f"{stem}-{repeats[stem]}"
        used.add(key)
        rows.append(
            {"id": key, "standard": standard_name, "clause": clause}
            | {"section": section, "label": label, "text": text}
        )
    return rows


def _read(content: bytes, name: str, tables: bool) -> list[Read]:
    kind = kind_of(content, name)
    is_delimited = kind is Kind.TEXT and PurePath(name).suffix.lower() in (".csv", ".tsv")
    if kind is Kind.WORKBOOK or is_delimited:
        return _from_tables(content, name, ["text"])
    found = [
        Read("", number, SECTION_BREAK.join(titles), next(iter(titles), ""), text)
        for number, titles, text in provisions(read_document(content, name))
    ]
    sentences = sum(clause.text.partition("\n")[0].endswith(tuple("。；：.;:")) for clause in found)
    with suppress(TableError):
        if kind is Kind.TEXT:
            return _from_tables(content, name, ["text", "clause"] if found else ["text"])
        if kind is Kind.WORD and tables and sentences <= FEW_SENTENCES:
            return max(found, _from_tables(content, name, ["text"]), key=len)
    if not found:
        message = _("%(name)s 里没有找到带编号的条款（如“第五条”“5.2.1”“一、”）或条款表。")
        raise TableError(message % {"name": name})
    return found


def _from_tables(content: bytes, name: str, required: list[str]) -> list[Read]:
    tables = parse_tables(content, name, required, CLAUSE_HEADINGS)
    found = [row for table in tables for row in _rows(table)]
    if not found:
        raise TableError(_("%(name)s 的条款内容一列是空的。") % {"name": name})
    return found


def _rows(table: Table) -> Iterator[Read]:
    for number in table.numbers:
        cell = {field: next(iter(table.texts(number, field)), "") for field in CLAUSE_HEADINGS}
        if cell["text"]:
            clause, label, section = (
                " ".join(cell[f].split()) for f in ("clause", "label", "section")
            )
            # A bare number is only a place in this file; a code such as C008 is a name.
            own_id = "".join(cell["id"].split()) or (clause if _is_code(clause) else "")
            yield Read(own_id, clause or own_id or str(number), section, label, cell["text"])


def _is_code(clause: str) -> bool:
    return clause.isascii() and clause[:1].isalpha() and " " not in clause
