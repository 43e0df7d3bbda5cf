from collections.abc import Collection
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.exceptions import SuspiciousFileOperation
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import DatabaseError, connection, models, transaction

from assistant.home import set_secret_key
from assistant.operations.backup import tables
from assistant.operations.backup.archive import (
    FILES,
    BackupError,
    Manifest,
    checked,
    damaged,
    member_of,
)
from assistant.operations.storage import stored_names
from knowledge.models import KnowledgeVersion
from training import locks, shelf
from training.progress import progress_bar


def restore(path: Path, replace: bool = False) -> Manifest:
    try:
        archive = ZipFile(path)
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise damaged(error) from error
    with archive, locks.held("setup"):
        if _has_site() and not replace:
            raise BackupError("There is a site here already. To overwrite it, add --replace.")
        with progress_bar("Checking the archive") as progress:
            manifest = checked(archive, progress)
        call_command("migrate", verbosity=0)
        _replace_site(archive, manifest)
    set_secret_key(settings.XUNJIAN_HOME, manifest["secret_key"])
    return manifest


def _has_site() -> bool:
    is_migrated = KnowledgeVersion._meta.db_table in connection.introspection.table_names()
    return is_migrated and KnowledgeVersion.objects.exists()


def _replace_site(archive: ZipFile, manifest: Manifest) -> None:
    """The old site's files are touched only once the new rows have been committed."""
    wanted, present, old = set(manifest["files"]), stored_names(), _files_in_use()
    try:
        _copy_files(archive, wanted - present)
        with transaction.atomic():
            _copy_rows(archive, manifest)
    except BaseException as error:
        for name in stored_names() & wanted - present:
            default_storage.delete(name)
        if isinstance(error, DatabaseError | OSError | SuspiciousFileOperation):
            raise BackupError(f"Nothing was restored: {error}") from error
        raise
    _copy_files(archive, wanted & present)
    for name in old - wanted:
        default_storage.delete(name)


def _files_in_use() -> set[str]:
    """Only these are deleted: the storage may be a folder that holds other things too."""
    names = {*shelf.names_under("models"), *shelf.names_under("datasets")}
    for table in tables.all_tables():
        for field in table._meta.local_concrete_fields:
            if isinstance(field, models.FileField):
                names.update(filter(None, table._base_manager.values_list(field.name, flat=True)))
    return names


def _copy_files(archive: ZipFile, names: Collection[str]) -> None:
    with progress_bar("Restoring files") as progress:
        for done, name in enumerate(names, 1):
            with archive.open(FILES + name) as content:
                default_storage.save(name, File(content))
            progress(done, len(names))


def _copy_rows(archive: ZipFile, manifest: Manifest) -> None:
    done, total = 0, sum(listed["rows"] for listed in manifest["tables"].values())
    tables.empty()
    with progress_bar("Restoring rows") as progress:
        for table in tables.all_tables():
            columns = manifest["tables"][table._meta.label_lower]["columns"]
            with archive.open(member_of(table)) as lines:
                try:
                    for count in tables.load(table, columns, lines):
                        progress(done := done + count, total)
                except DatabaseError as error:
                    raise DatabaseError(f"{table._meta.label}: {error}") from error
    tables.finish_loading()
