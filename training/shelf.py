"""The folders of model versions, in the storage that all of a site's hosts share."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from filelock import FileLock

from classifiers.base import ModelError
from training.models import Run

RESULT = "result.json"
KEPT = 5  # of a label set's served versions, and as many of those that could be promoted
CACHED = 2  # versions of a label set, on a host whose storage is remote


def names_under(folder: str) -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    prefix = f"{folder}/" if folder else ""
    yield from (prefix + name for name in files)
    for inner in folders:
        yield from names_under(prefix + inner)


@contextmanager
def drafting(run: Run) -> Iterator[Path]:
    """An empty folder to fill, which is then stored as the run's."""
    draft = _draft_of(run)
    draft.mkdir(parents=True)
    try:
        yield draft
        for file in filter(Path.is_file, draft.rglob("*")):
            with file.open("rb") as content:
                name = f"{_place(run)}/{file.relative_to(draft).as_posix()}"
                default_storage.save(name, File(content))
    finally:
        shutil.rmtree(draft)


def folder_of(run: Run) -> Path:
    """The storage's own folder, or this host's copy where the storage has no folders."""
    try:
        return Path(default_storage.path(_place(run)))
    except NotImplementedError:
        return _cache() / run.label_set_id / f"{run.pk}-{run.checksum[:16]}"


def fetched(run: Run) -> Path:
    """Its folder, with the files in it. Raises ModelError if the storage cannot give them."""
    folder = folder_of(run)
    if folder.is_relative_to(_cache()) and not folder.is_dir():
        try:
            _download(run, folder)
        except Exception as error:  # each storage has errors of its own
            raise ModelError(f"The model {run} cannot be fetched: {error}") from error
    return folder


def has(run: Run) -> bool:
    return any(name != _result_name(run) for name in names_under(_place(run)))


def result_of(run: Run) -> dict[str, Any]:
    """Empty if the version's folder is gone or damaged."""
    try:
        with default_storage.open(_result_name(run)) as file:
            return json.load(file)
    except (OSError, ValueError):
        return {}


def checksum(run: Run) -> str:
    whole = hashlib.sha256()
    for name in sorted(names_under(_place(run))):
        with default_storage.open(name) as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()


def remove_remains(run: Run) -> None:
    """Of a run that did not finish."""
    shutil.rmtree(_draft_of(run), ignore_errors=True)
    for name in [*names_under(_place(run))]:
        default_storage.delete(name)
    with suppress(OSError):
        folder_of(run).rmdir()


@contextmanager
def leaving_nothing_unfinished(run: Run) -> Iterator[None]:
    """The files go before the failure is recorded, since on a full disk that needs their room."""
    try:
        yield
    except BaseException:
        if not Run.objects.filter(pk=run.pk).exclude(checksum="").exists():
            remove_remains(run)
        raise


def prune(key: str) -> None:
    """Drop the weights of a label set's old versions. Their scores and comparisons stay."""
    runs = Run.objects.filter(label_set=key).order_by("-id")
    for statuses in [Run.Status.DONE], [Run.Status.CANDIDATE, Run.Status.ROLLED_BACK]:
        for run in runs.filter(status__in=statuses)[KEPT:]:
            for name in set(names_under(_place(run))) - {_result_name(run)}:
                default_storage.delete(name)


def _download(run: Run, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder.parent}.lock"):
        if folder.is_dir():
            return
        if not has(run):
            raise FileNotFoundError(f"the storage has no {_place(run)}")
        older = sorted(folder.parent.iterdir(), key=lambda copy: -copy.stat().st_mtime)
        for copy in older[CACHED - 1 :]:
            shutil.rmtree(copy)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, folder.name)
            for name in names_under(_place(run)):
                file = draft / Path(name).relative_to(_place(run))
                file.parent.mkdir(parents=True, exist_ok=True)
                with default_storage.open(name) as stored, file.open("wb") as local:
                    shutil.copyfileobj(stored, local)
            draft.rename(folder)


def _place(run: Run) -> str:
    return f"models/{run.version}"


def _result_name(run: Run) -> str:
    return f"{_place(run)}/{RESULT}"


def _cache() -> Path:
    return settings.XUNJIAN_HOME / "cache" / "models"


def _draft_of(run: Run) -> Path:
    return settings.XUNJIAN_HOME / "cache" / "drafts" / run.version
