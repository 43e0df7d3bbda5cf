"""Audits of uploaded logs, which run in the background."""

import logging
import threading
import time
from io import BytesIO
from uuid import UUID

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.db.models import F, QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from assistant.audits import logs
from assistant.audits.results import Results
from assistant.audits.verdicts import check
from assistant.cli import spawn
from assistant.models import Audit
from knowledge.files.spreadsheets import write_xlsx
from knowledge.files.tables import TableError, too_large
from knowledge.store import current_pack

logger = logging.getLogger(__name__)

MOST_BYTES = 50 * 2**20
MOST_ATTEMPTS = 3  # so that a file that kills its process cannot do so at every restart
SECONDS_BETWEEN_UPDATES = 0.5


stopping = threading.Event()  # the server takes its unfinished audits up again when it starts


class Interrupted(Exception):
    """The user deleted the audit."""


def upload(user: User, file: UploadedFile, column: str) -> Audit:
    name = file.name or ""
    if (file.size or 0) > MOST_BYTES:
        raise too_large(name, MOST_BYTES)
    return Audit.objects.create(user=user, name=name, column=column, source=file)


def unfinished() -> QuerySet[Audit]:
    return Audit.objects.filter(status=Audit.Status.RUNNING)


def delete(audit: Audit) -> None:
    Audit.objects.filter(pk=audit.pk).delete()
    for file in audit.source, audit.result:
        file.delete(save=False)


def run_apart(audit_id: UUID) -> None:
    """In a child process, since a thread would hold the interpreter that chat needs."""
    for _attempt in range(MOST_ATTEMPTS + 1):  # the last one only records the failure
        if stopping.is_set() or not unfinished().filter(pk=audit_id).exists():
            return
        with spawn("run_audit", str(audit_id)) as child:
            while child.poll() is None:
                if stopping.wait(SECONDS_BETWEEN_UPDATES):
                    child.terminate()


def run(audit_id: UUID) -> None:
    """Safe to run twice: the first run to finish is kept."""
    running = unfinished().filter(pk=audit_id)
    running.update(attempts=F("attempts") + 1)
    if not (audit := running.first()):
        return
    with translation.override(audit.language):
        failed = _("核查没有完成，请重试。如果再次失败，请联系管理员。")
        outcome: dict[str, object] = {"status": Audit.Status.FAILED, "error": failed}
        try:
            if audit.attempts <= MOST_ATTEMPTS:
                outcome = _audited(audit, running)
        except TableError as error:
            outcome["error"] = str(error)
        except Interrupted:
            return
        except Exception:
            logger.exception("Could not audit %s", audit.pk)
    (audit.source if running.update(source="", **outcome) else audit.result).delete(save=False)


def _audited(audit: Audit, running: QuerySet[Audit]) -> dict[str, object]:
    with audit.source.open("rb") as source:
        tables = logs.read_log(source.read(), audit.name, audit.column)
    last_update = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal last_update
        if done == total or time.monotonic() - last_update > SECONDS_BETWEEN_UPDATES:
            last_update = time.monotonic()
            if not running.update(done=done, total=total):
                raise Interrupted

    results, workbook = Results(current_pack(), tables), BytesIO()
    for checked in check(logs.entries(tables), progress):
        results.add(checked)
    write_xlsx(workbook, results.sheets())
    audit.result.save("result.xlsx", ContentFile(workbook.getvalue()), save=False)
    return {"status": Audit.Status.DONE, "result": audit.result.name, "summary": results.summary()}
