"""A file that came through the admin: previewing it, and importing it once confirmed."""

import logging
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from classifiers.base import Progress
from knowledge import background
from knowledge.assets.merging import Plan
from knowledge.assets.models import Upload
from knowledge.assets.rows import read_inventory
from knowledge.files.tables import TableError
from knowledge.store import current_pack

logger = logging.getLogger(__name__)
Status = Upload.Status

MOST_BYTES = 50 * 2**20
AT_ONCE = 200_000  # bytes; a larger file is handed to another process
KEPT_FOR = timedelta(days=1)
LOST_AFTER = timedelta(minutes=15)


def receive(file: UploadedFile, station: str) -> Upload:
    for old in Upload.objects.filter(changed_at__lt=timezone.now() - KEPT_FOR):
        old.file.delete(save=False)
        old.delete()
    upload = Upload(name=str(file), station=station, language=str(translation.get_language()))
    upload.file.save(uuid4().hex, file)
    _start(upload)
    return upload


def confirm(upload: Upload) -> None:
    if _move(upload, Status.PREVIEWED, status=Status.IMPORTING):
        _start(upload)


def is_lost(upload: Upload) -> bool:
    is_at_work = upload.status in (Status.READING, Status.IMPORTING)
    return is_at_work and upload.changed_at < timezone.now() - LOST_AFTER


def work_on(upload: Upload, progress: Progress) -> None:
    """Safe to run twice, since importing twice changes nothing."""
    stage = upload.status
    if stage not in (Status.READING, Status.IMPORTING):
        return
    with translation.override(upload.language):
        try:
            with upload.file.open("rb") as file:
                reading = read_inventory(file.read(), upload.name, upload.station)
            plan = Plan(current_pack(), reading, progress)
            summary, status = plan.summary(), Status.PREVIEWED
            if stage == Status.IMPORTING and not plan.errors:
                plan.carry_out(progress)
                status = Status.DONE
        except TableError as error:
            summary, status = {"failure": str(error)}, Status.FAILED
        except Exception:
            logger.exception("Could not import inventory %s", upload.pk)
            summary, status = {"failure": _("导入出错，台账没有改动。")}, Status.FAILED
    _move(upload, stage, status=status, summary=summary)


def _start(upload: Upload) -> None:
    if upload.file.size <= AT_ONCE:
        work_on(upload, lambda done, total: None)
    else:
        background.start("run_inventory_upload", str(upload.pk))


def _move(upload: Upload, stage: str, **fields: Any) -> bool:
    as_seen = Upload.objects.filter(pk=upload.pk, status=stage)
    is_moved = as_seen.update(changed_at=timezone.now(), **fields)
    upload.refresh_from_db()
    return bool(is_moved)
