"""Reading a file of grading tables and job risk tables as one standard."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from knowledge.files.errors import TableError
from knowledge.files.tables import NoHeader, Table, parse_tables
from knowledge.importing.defects import read_defects
from knowledge.importing.imported import Imported, ImportedRow
from knowledge.importing.jobs import level_columns, read_jobs
from knowledge.importing.naming import Namer
from knowledge.importing.reconciling import reconciled
from knowledge.importing.words import words_in
from knowledge.pack import Pack

MOST_ROWS = 20_000
LONGEST_ID = 32
# A row keeps its id when its threshold is reworded or the table is sorted.
IDENTITY = ("equipment", "component", "part", "phenomenon", "grade", "voltage", "object", "work")


def read_standard(content: bytes, filename: str, standard_name: str, pack: Pack) -> Imported:
    """Raises NoHeader if the file has neither kind of table, and TableError for a bad line."""
    defect_tables, job_tables = _tables(content, filename, pack)
    if sum(len(table.numbers) for table in defect_tables + job_tables) > MOST_ROWS:
        message = _("%(name)s 超过了 %(most)s 行。请拆成几个标准导入。")
        raise TableError(message % {"name": filename, "most": MOST_ROWS})
    namer = Namer(pack)
    defects = [row for table in defect_tables for row in read_defects(namer, filename, table)]
    jobs = [row for table in job_tables for row in read_jobs(namer, filename, table)]
    if not defects and not jobs:
        raise TableError(_("%(name)s 里没有一行写了等级。") % {"name": filename})
    rows = reconciled(pack, defects) + jobs
    return Imported(standard_name, list(_identified(pack, standard_name, rows)))


def _tables(content: bytes, name: str, pack: Pack) -> tuple[list[Table], list[Table]]:
    layout = words_in("layout")
    headings = layout["defects"] | {
        "described": layout["defects"]["phenomenon"] + layout["defects"]["criterion"]
    }
    try:
        jobs = parse_tables(content, name, ["work"], layout["jobs"])
    except NoHeader:
        jobs = []
    names_jobs = bool(jobs)
    jobs = [table for table in jobs if level_columns(pack, table)]
    try:
        defects = parse_tables(content, name, ["described", "grade"], headings)
    except NoHeader:
        if names_jobs and not jobs:
            parse_tables(content, name, ["work", "level"], layout["jobs"])  # names what is lacking
        if not jobs:
            raise
        defects = []
    defects = [table for table in defects if table.sheet not in {job.sheet for job in jobs}]
    return defects, jobs


def _identified(pack: Pack, standard: str, rows: list[ImportedRow]) -> Iterator[ImportedRow]:
    """A row keeps the table's own id where that is free, and is otherwise named for what it is."""
    taken = {row.id for row in pack.criteria.values() if row.standard != standard}
    given = Counter(row.row["id"] for row in rows)
    seen: Counter[str] = Counter()
    for row in rows:
        own = row.row["id"]
        if own in taken or given[own] > 1 or own.isdigit() or not 0 < len(own) <= LONGEST_ID:
            identity = "\n".join([standard, *(row.row.get(name, "") for name in IDENTITY)])
            own = "S" + hashlib.sha256(identity.encode()).hexdigest()[:7].upper()
            seen[own] += 1
            own += f"-{seen[own]}" * (seen[own] > 1)
        yield replace(row, row=row.row | {"id": own, "standard": standard})
