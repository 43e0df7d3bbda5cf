"""Writing and reading a pack's files. What is read back is exactly what was written."""

import csv
import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

import yaml
from django.utils.translation import gettext as _

from knowledge.conditions import PackError
from knowledge.editing.criteria import Row, tidy
from knowledge.editing.entries import Content, dumps
from knowledge.files import errors
from knowledge.files.kinds import ZIP_FAULTS, decode
from knowledge.files.tables import FORMULA_SIGNS, parse_tables
from knowledge.pack import CLAUSES, DEFECTS, JOBS, TABLES

Files = dict[str, bytes]
MOST_BYTES = 50 * 2**20  # all files together, unpacked
MOST_YAML_BYTES = 10 * 2**20
MOST_FILES = 100
MOST_ROWS = 100_000  # in one table
DEEPEST = 12  # levels in a YAML file
MOST_VALUES = 1_000_000  # in a YAML file, counting what its anchors stand for
# The guard is itself guarded, so that a cell which begins with one comes back whole.
GUARDED = (*FORMULA_SIGNS, "'")


def write_files(content: Mapping[str, Any]) -> Files:
    files = {}
    for name, value in content.items():
        if name not in TABLES:
            text = yaml.safe_dump(value, allow_unicode=True, sort_keys=False, width=2**20)
            files[f"{name}.yaml"] = text.encode()
        elif value:
            files[f"{name}.csv"] = _write_table(name, value)
    return files


def read_files(files: Files) -> Content:
    """A table that has no rows has no file."""
    content: Content = {DEFECTS: [], JOBS: []}
    for name, data in files.items():
        stem, suffix = name.lower().rsplit(".", 1)
        if (suffix == "csv") != (stem in TABLES):
            raise PackError(_("%(name)s 不是知识包里的文件。") % {"name": name})
        content[stem] = _read_table(stem, name, data) if suffix == "csv" else _read_yaml(name, data)
    return {name: content[name] for name in sorted(content) if name != CLAUSES or content[name]}


def zipped(files: Files) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as target:
        for name, data in files.items():
            target.writestr(name, data)
    return archive.getvalue()


def unzipped(archive: bytes, name: str) -> Files:
    """Nothing is written to disk, so the folders that a name gives do not matter."""
    files: Files = {}
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as source:
            parts = [(PurePosixPath(p.filename.replace("\\", "/")), p) for p in source.infolist()]
            parts = [(path, part) for path, part in parts if _is_pack_file(path)]
            _check_size(name, [part.file_size for _path, part in parts])
            for path, part in parts:
                if part.flag_bits & 1:
                    raise errors.encrypted(name)
                if path.name.lower() in files:
                    raise PackError(_("压缩包里有两个 %(name)s。") % {"name": path.name})
                with source.open(part) as file:
                    files[path.name.lower()] = file.read(part.file_size)  # whatever it inflates to
    except (PackError, errors.TableError):
        raise
    except ZIP_FAULTS as error:
        raise errors.unreadable(name, _("它不是完整的 zip 文件。")) from error
    return files


def in_folder(folder: Path) -> Files:
    try:
        paths = [path for path in folder.iterdir() if _is_pack_file(path) and path.is_file()]
        _check_size(folder.name, [path.stat().st_size for path in paths])
        return {path.name: path.read_bytes() for path in paths}
    except OSError as error:
        raise errors.unreadable(error.filename, error.strerror) from error


def _is_pack_file(path: PurePosixPath | Path) -> bool:
    return path.suffix.lower() in (".yaml", ".csv") and not path.name.startswith((".", "~"))


def _check_size(name: str, sizes: list[int]) -> None:
    if sum(sizes) > MOST_BYTES or len(sizes) > MOST_FILES:
        message = _("%(name)s 太大：知识包至多 %(files)s 个文件，解压后共 %(most)s MB。")
        raise PackError(message % {"name": name, "files": MOST_FILES, "most": MOST_BYTES // 2**20})


def _write_table(table: str, rows: list[Row]) -> bytes:
    columns = TABLES[table] + sorted({column for row in rows for column in row} - {*TABLES[table]})
    text = io.StringIO()
    lines = [columns, *([row.get(column, "") for column in columns] for row in rows)]
    csv.writer(text).writerows(
        ["'" * cell.startswith(GUARDED) + cell for cell in line] for line in lines
    )
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark


def _read_table(stem: str, name: str, data: bytes) -> list[Row]:
    table = parse_tables(data, name, TABLES[stem], {c: [c] for c in TABLES[stem]})[0]
    if len(table.numbers) > MOST_ROWS:
        raise PackError(_("%(name)s 超过了 %(most)s 行。") % {"name": name, "most": MOST_ROWS})
    titles = [title.lower() for title in table.titles]
    for column in TABLES[stem]:
        titles[table.columns[column][0]] = column
    lines = (map(_unguarded, table.cells[number - 1]) for number in table.numbers)
    return [tidy(stem, dict(zip(titles, line, strict=False))) for line in lines]


def _unguarded(cell: object) -> str:
    text = str(cell).replace("\0", "")
    return text[text.startswith("'") and text.startswith(GUARDED, 1) :]


def _read_yaml(name: str, data: bytes) -> Any:
    if len(data) > MOST_YAML_BYTES:
        raise errors.too_large(name, MOST_YAML_BYTES)
    text = decode(data, name)
    try:
        if _is_bloated(yaml.parse(text, yaml.CSafeLoader)):
            raise errors.unreadable(name, _("嵌套太深，或引用展开后太大。"))
        return json.loads(dumps(yaml.load(text, yaml.CSafeLoader)).encode())
    except errors.TableError:
        raise
    except (yaml.YAMLError, TypeError, ValueError) as error:  # a date, say, is no JSON
        raise errors.unreadable(name, " ".join(str(error).split())[:300]) from error


def _is_bloated(events: Iterator[yaml.Event]) -> bool:
    """Told from the stream of events, before anything is built from it."""
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    total = 0
    for event in events:
        if isinstance(event, yaml.AliasEvent):
            total += sizes.get(event.anchor, 0)
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = size = 1 + len(event.value) // 10
            total += size
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            total += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = total - before
        if len(opened) > DEEPEST or total > MOST_VALUES:
            return True
    return False
