"""A report's way after it is filed: confirmed, fixed and closed."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from assistant.errors import Refusal
from assistant.escalations import deciding
from assistant.escalations.log import record
from assistant.escalations.teaching import teach, words_of
from assistant.models import Escalation, Policy, Report
from assistant.people import access
from assistant.reports import filing, grading

AFTER = {
    access.FIX: Report.Status.FIXED,
    access.REOPEN: Report.Status.CONFIRMED,
    access.CLOSE: Report.Status.CLOSED,
}


def confirm(
    user: User,
    report: Report,
    revision: int,
    note: str = "",
    level: str = "",
    defect_type: str = "",
) -> None:
    """`revision` is the one that the user read, so nobody confirms what they have not seen."""
    filing.require(user, report, access.CONFIRM)
    with transaction.atomic():
        Policy.locked()
        if escalation := pending_for(report):
            filing.change(report, revision, revision=revision)
            shown = report.level, report.description
            if shown != (escalation.level, escalation.description):
                raise _in_the_queue(escalation)
            defect_type = defect_type or report.defect_type
            deciding.confirm(user, escalation, escalation.revision, note, level, defect_type)
            return
        ruling = grading.ruling(report, level, defect_type, note)
        grading.confirm(user, report, revision, ruling)
        if not report.is_sample:
            teach(user, "supervisor", words_of(report), report.kind, **ruling.grades)


def advance(user: User, report: Report, action: str, revision: int, note: str = "") -> None:
    """Marks it fixed, rejects the fix, or closes it."""
    filing.require(user, report, action)
    if not note:
        raise Refusal("reason_required", _("请填写处理情况或理由。"))
    with transaction.atomic():
        Policy.locked()
        if action == access.CLOSE and (escalation := pending_for(report)):
            raise _in_the_queue(escalation)
        filing.change(report, revision, status=AFTER[action])
        record(action, user, note, report=report)


def pending_for(report: Report) -> Escalation | None:
    return Escalation.objects.filter(
        sightings__report=report, status__in=Escalation.PENDING
    ).first()


def _in_the_queue(escalation: Escalation) -> Refusal:
    return Refusal("conflict", _("请先在待办中处理上报事项 E%(id)s。") % {"id": escalation.pk})
