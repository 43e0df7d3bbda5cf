"""The archive's layout, and how it is checked."""

import json
import zlib
from typing import TypedDict
from zipfile import BadZipFile, ZipFile

from assistant.operations.backup import tables
from classifiers.base import Progress

FORMAT = 1
MANIFEST, FILES = "manifest.json", "files/"
CHUNK = 2**20
# A wrong byte can also make a member look encrypted, or packed in an unknown way.
UNREADABLE = BadZipFile, zlib.error, EOFError, OSError, LookupError, ValueError, RuntimeError


class Listed(TypedDict):
    columns: list[str]
    rows: int


class Manifest(TypedDict):
    format: int
    made_at: str
    schema: list[str]
    secret_key: str
    tables: dict[str, Listed]
    files: list[str]


class BackupError(Exception):
    pass


def member_of(table: tables.Table) -> str:
    return f"tables/{table._meta.label_lower}.jsonl"


def checked(archive: ZipFile, progress: Progress) -> Manifest:
    """Reads every byte, which has the zip library compare each member with its checksum."""
    try:
        manifest: Manifest = json.loads(archive.read(MANIFEST))
        if (manifest["format"], manifest["schema"]) != (FORMAT, tables.schema()):
            raise BackupError(
                "The archive was made by another release. Restore it with that one, then upgrade."
            )
        names = [*map(member_of, tables.all_tables()), *(FILES + n for n in manifest["files"])]
        members, done = [*map(archive.getinfo, names)], 0
        total = sum(member.file_size for member in members)
        for member in members:
            with archive.open(member) as content:
                while chunk := content.read(CHUNK):
                    progress(done := done + len(chunk), total)
    except UNREADABLE as error:
        raise damaged(error) from error
    return manifest


def damaged(error: Exception) -> BackupError:
    return BackupError(f"The archive is damaged, or is no backup of Xunjian: {error}")


def summary(manifest: Manifest) -> str:
    rows = {label: listed["rows"] for label, listed in manifest["tables"].items()}
    return (
        f"the site as of {manifest['made_at']} (users: {rows['auth.user']:,}, "
        f"rows: {sum(rows.values()):,}, files: {len(manifest['files']):,})"
    )
