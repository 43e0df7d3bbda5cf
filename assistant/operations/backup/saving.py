import json
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.conf import settings
from django.core.files.storage import default_storage
from django.utils import timezone

from assistant.operations.backup import tables
from assistant.operations.backup.archive import (
    CHUNK,
    FILES,
    FORMAT,
    MANIFEST,
    Listed,
    Manifest,
    member_of,
)
from assistant.operations.storage import stored_names
from training.progress import progress_bar


def back_up(path: Path) -> Manifest:
    """The archive appears whole or not at all, and only its owner may read it."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                manifest = _write(archive)
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return manifest


def _write(archive: ZipFile) -> Manifest:
    """A file is stored before its row and deleted after it. So the files are copied before the
    snapshot, and those added meanwhile as soon as it has begun."""
    files = _copy_files(archive, stored_names())
    with tables.snapshot() as counts:
        made_at = timezone.now()
        files += _copy_files(archive, stored_names() - set(files))
        _copy_rows(archive, counts)
    manifest = Manifest(
        format=FORMAT,
        made_at=made_at.isoformat(timespec="seconds"),
        schema=tables.schema(),
        secret_key=settings.SECRET_KEY,
        tables={
            table._meta.label_lower: Listed(columns=tables.columns(table), rows=rows)
            for table, rows in counts.items()
        },
        files=files,
    )
    archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return manifest


def _copy_files(archive: ZipFile, names: set[str]) -> list[str]:
    copied = []
    with progress_bar("Copying files") as progress:
        for done, name in enumerate(sorted(names), 1):
            member = ZipInfo(FILES + name)  # not compressed: photos and weights do not shrink
            with (
                suppress(FileNotFoundError),  # deleted since it was listed
                default_storage.open(name) as stored,
                archive.open(member, "w", force_zip64=True) as copy,
            ):
                shutil.copyfileobj(stored, copy, CHUNK)
                copied.append(name)
            progress(done, len(names))
    return copied


def _copy_rows(archive: ZipFile, counts: dict[tables.Table, int]) -> None:
    done, total = 0, sum(counts.values())
    with progress_bar("Copying rows") as progress:
        for table in counts:
            with archive.open(member_of(table), "w", force_zip64=True) as copy:
                for line in tables.dump(table):
                    copy.write(line)
                    progress(done := done + 1, total)
