"""Telling a grading table, a job risk table and a list of clauses apart."""

from django.utils.translation import gettext as _

from knowledge.clauses.reading import read_clauses
from knowledge.files.errors import TableError
from knowledge.files.kinds import Kind, kind_of
from knowledge.files.tables import NoHeader, parse_tables
from knowledge.importing.imported import ImportedRow
from knowledge.importing.tables import read_standard
from knowledge.importing.words import words_in
from knowledge.pack import CLAUSES, Pack


def read_rows(content: bytes, filename: str, name: str, pack: Pack) -> list[ImportedRow]:
    """A Word file may hold both clauses and tables."""
    kind = kind_of(content, filename)
    if kind is Kind.PDF:
        return _clauses(content, filename, name, pack)
    try:
        rows = read_standard(content, filename, name, pack).rows
    except NoHeader as ungraded:
        if kind is not Kind.WORD and _only_lacks_levels(content, filename):
            raise
        try:
            return _clauses(content, filename, name, pack)
        except NoHeader:
            hint = _("如果是条款表，需要有“条款内容”或 text 列。")
            raise TableError(f"{ungraded} {hint}") from None
    try:
        is_word = kind is Kind.WORD
        return rows + (_clauses(content, filename, name, pack, tables=False) if is_word else [])
    except TableError:
        return rows


def _clauses(
    content: bytes, filename: str, name: str, pack: Pack, tables: bool = True
) -> list[ImportedRow]:
    others = [row["id"] for row in pack.content.get(CLAUSES, []) if row["standard"] != name]
    rows = read_clauses(content, filename, name, taken=[*pack.criteria, *others], tables=tables)
    return [ImportedRow(CLAUSES, row, "", 0) for row in rows]


def _only_lacks_levels(content: bytes, filename: str) -> bool:
    """Taken for clauses, such a table would seem imported and yet grade nothing."""
    layout = words_in("layout")
    for kind, fields in ("defects", ["equipment", "phenomenon"]), ("jobs", ["voltage", "work"]):
        try:
            return bool(parse_tables(content, filename, fields, layout[kind]))
        except NoHeader:
            continue
    return False
