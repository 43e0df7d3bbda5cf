"""A file as changes that wait for approval. Reading it again keeps what admins have done."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from knowledge import store
from knowledge.conditions import PackError
from knowledge.editing import criteria, drafts
from knowledge.editing.criteria import Row, fingerprint, is_edited, tidy
from knowledge.editing.entries import Edit, dumps
from knowledge.editing.standards.reading import read_rows
from knowledge.importing.defects import BLANK_GRADE
from knowledge.importing.imported import ImportedRow
from knowledge.models import Change
from knowledge.pack import TABLES, Pack, standard_of, standards_in

Origin, Status = Change.Origin, Change.Status
LONGEST_NAME = 100
EDITED = gettext_noop("这一行管理员改过，而文件里的也变了。批准会覆盖那次修改。")
REFUSED = gettext_noop("这一行以前被管理员删除或拒绝过。")
NOT_IN_FILE = gettext_noop("文件里没有这一行，而它经过修改或来自初始知识包。批准即删除。")
ADMINS_CHOICE = {EDITED, REFUSED, NOT_IN_FILE, BLANK_GRADE, drafts.OVERTAKEN}


@dataclass
class Import:
    standard: str
    read: Counter[str]  # rows, by table
    changes: list[Change] = field(default_factory=list)
    tally: dict[str, int] = field(
        default_factory=lambda: dict.fromkeys(["new", "changed", "removed", "unchanged"], 0)
    )


def import_standard(content: bytes, filename: str, name: str, author: str) -> Import:
    """Raises TableError or PackError, and then changes nothing."""
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise PackError(_("标准的名称要有 1 到 %(most)s 个字。") % {"most": LONGEST_NAME})
    pack = store.current_pack()
    name = next((n for n in standards_in(drafts.entries().content) if _alike(n, name)), name)
    rows = [as_stored(pack, name, row) for row in read_rows(content, filename, name, pack)]
    with store.locked():
        done = _Reconciling(name, filename, author).run(rows)
        drafts.waiting().filter(standard=name, origin=Origin.IMPORT, section__in=done.read).delete()
        Change.objects.bulk_create(done.changes, drafts.BATCH)
    return done


def _alike(one: str, other: str) -> bool:
    return "".join(one.casefold().split()) == "".join(other.casefold().split())


def as_stored(pack: Pack, name: str, read: ImportedRow) -> ImportedRow:
    """In the form that is stored, and flagged if it would misgrade."""
    row = tidy(read.table, read.row | {"standard": name})
    row = tidy(read.table, row | {"imported": fingerprint(row)})
    pack = pack.with_units(read.needs.get("language", {}).get("units", []))
    return replace(read, row=row, flags=read.flags + criteria.faults(pack, read.table, row))


class _Reconciling:
    """Holds a file's rows against those that the draft has for the same standard."""

    def __init__(self, name: str, filename: str, author: str) -> None:
        self.name, self.filename, self.author = name, filename, author
        self.content = drafts.entries().content
        log = Change.objects.filter(section__in=TABLES)
        waiting = log.filter(status=Status.WAITING).values_list("address_json", "standard")
        self.pending = {json.loads(address)[1]: standard for address, standard in waiting}
        own = log.filter(standard=name)
        self.undecided = {
            (c.after or {}).get("imported") for c in own.filter(status=Status.WAITING)
        }
        deleted = own.filter(origin=Origin.HAND, after_json="null").exclude(status=Status.REJECTED)
        rejected = own.filter(origin=Origin.IMPORT, status=Status.REJECTED)
        self.refused = {(c.after or c.before).get("imported") for c in deleted | rejected}

    def run(self, rows: list[ImportedRow]) -> Import:
        done = Import(self.name, Counter(row.table for row in rows))
        olds = {
            (table, row["id"]): row
            for table in done.read
            for row in self.content.get(table, [])
            if standard_of(self.content, row) == self.name
        }
        for read, old in list(self._paired(rows, olds)):
            said = read.row["imported"]
            is_same = old and (said == old.get("imported") or said in self.undecided)
            done.tally["unchanged" if is_same else "changed" if old else "new"] += 1
            done.changes += filter(None, [self._replacing(read, old)])
        for address, old in olds.items():
            if "imported" in old or "edited" not in old:  # what an admin added by hand stays
                flags = [NOT_IN_FILE] * (is_edited(old) or "imported" not in old)
                done.changes.append(self._change(Edit(address, old, None), flags=flags))
                done.tally["removed"] += 1
        return done

    def _paired(
        self, rows: list[ImportedRow], olds: dict[tuple[str, str], Row]
    ) -> Iterator[tuple[ImportedRow, Row | None]]:
        """Each row under its final id, with the one that it replaces, which leaves `olds`."""
        as_read = defaultdict(list)
        for address, old in reversed(olds.items()):
            as_read[old.get("imported")].append(address)
        same = [as_read[read.row["imported"]] for read in rows]
        twins = [olds.pop(addresses.pop()) if addresses else None for addresses in same]
        taken = store.row_ids(self.content)
        taken |= {row_id for row_id, standard in self.pending.items() if standard != self.name}
        tag = hashlib.sha256(self.name.encode()).hexdigest()[:4]
        for read, twin in zip(rows, twins, strict=True):
            row_id = twin["id"] if twin else read.row["id"]
            while not twin and row_id in taken:
                if not (twin := olds.pop((read.table, row_id), None)):
                    row_id += f"-{tag}"
            taken.add(row_id)
            yield replace(read, row=read.row | {"id": row_id}), twin

    def _replacing(self, read: ImportedRow, old: Row | None) -> Change | None:
        new, flags = read.row, read.flags
        if old and old.get("imported") == new["imported"]:
            if is_edited(old):
                return None
            if not flags or new["id"] not in self.pending:
                new, flags = old | {c: new[c] for c in criteria.CITATION if c in new}, []
                if new == old:
                    return None
        elif old and is_edited(old):
            flags = [EDITED, *flags]
        elif new["imported"] in self.refused:
            flags = [REFUSED, *flags]
        return self._change(
            Edit((read.table, new["id"]), old, new),
            ":".join(str(part) for part in (read.sheet, read.number) if part),
            flags=flags,
            notes=read.notes,
            needs_json=dumps(read.needs),
        )

    def _change(self, edit: Edit, line: str = "", **fields: object) -> Change:
        source = f"{self.filename}:{line}".rstrip(":")
        return drafts.proposal(edit, self.author, origin=Origin.IMPORT, source=source, **fields)
