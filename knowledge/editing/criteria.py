"""Editing rows by hand."""

import hashlib
import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from knowledge.conditions import YES, PackError
from knowledge.editing import drafts
from knowledge.editing.checking import faults_of
from knowledge.editing.entries import Address, Edit, dumps
from knowledge.models import Change
from knowledge.pack import CLAUSES, TABLES, Pack

Row = dict[str, str]
SET = "yes"  # in the columns `verified` and `edited`
CITATION = ("clause", "source")  # often a line number, which moves when a line is put in above
MARKS = ("id", "verified", "edited", "imported")


def tidy(table: str, row: Mapping[str, Any]) -> Row:
    """The one form in which a row is kept, so that equal rows compare and export alike."""
    cells = {key: "\n".join(str(cell or "").strip().splitlines()) for key, cell in row.items()}
    for mark in cells.keys() & {"verified", "edited"}:
        cells[mark] = SET * (cells[mark].lower() in (SET, "true", "1", YES))
    required = {column: cells.pop(column, "") for column in TABLES[table]}
    return required | {column: cell for column, cell in sorted(cells.items()) if cell}


def fingerprint(row: Row) -> str:
    """Of what a row says, wherever it stands and whatever a site has marked it with."""
    said = [(column, cell) for column, cell in row.items() if column not in MARKS + CITATION]
    return "h" + hashlib.sha256(dumps(said).encode()).hexdigest()[:12]  # Excel keeps it as text


def is_edited(row: Row) -> bool:
    """In the admin, or in an exported file."""
    return "edited" in row or ("imported" in row and row["imported"] != fingerprint(row))


def faults(pack: Pack, table: str, row: Row) -> list[str]:
    if table == CLAUSES:
        return []
    try:
        return list(dict.fromkeys(faults_of(pack, pack.criterion(table, row))))
    except PackError as error:
        return [str(error).removeprefix(f"{row['id']}: ")]


def revised(table: str, row: Row | None, cells: Mapping[str, str], verified: bool) -> Row:
    """A row that now says something else is verified only if the admin says so again."""
    base = row or {"id": f"N{secrets.token_hex(3).upper()}"}
    new = tidy(table, {**base, **cells})
    if row and new == tidy(table, row):
        return tidy(table, row | {"verified": SET}) if verified else row
    new = tidy(table, new | {"verified": verified, "edited": SET})
    if found := faults(drafts.pack(), table, new):
        raise PackError(" ".join(found))
    return new


def save(table: str, before: Row | None, after: Row, author: str) -> list[Change]:
    return drafts.make([Edit((table, after["id"]), before, after)], author)


def correct(change: Change, after: Row, author: str) -> list[Change]:
    """Approve an imported row in another form than it was read in."""
    edit = Edit(change.address, drafts.entries().get(change.address), after)
    made = drafts.proposal(edit, author, source=change.source, needs_json=change.needs_json)
    return drafts.add([made], author, instead_of=[change])


def mark(addresses: Iterable[Address], verified: bool, author: str) -> list[Change]:
    edits = [
        Edit(address, row, tidy(address[0], row | {"verified": verified}))
        for address, row in _rows(addresses)
    ]
    return drafts.make(edits, author)


def remove(addresses: Iterable[Address], author: str) -> list[Change]:
    return drafts.make([Edit(address, row, None) for address, row in _rows(addresses)], author)


def _rows(addresses: Iterable[Address]) -> list[tuple[Address, Row]]:
    draft = drafts.entries()
    return [(address, row) for address in addresses if (row := draft.get(address))]
