"""A supervisor's ruling on a level and a type, and what it does to a report."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.errors import Refusal
from assistant.escalations.log import record, versions
from assistant.models import Escalation, Event, Report
from assistant.reports import filing
from assistant.reports.form import deadline
from knowledge.store import current_pack


@dataclass(frozen=True)
class Ruling:
    action: str
    note: str
    grades: dict[str, str]
    logged: dict[str, Any]


def ruling(subject: Escalation | Report, level: str, defect_type: str, note: str) -> Ruling:
    """A blank level or type stands as it is. A change to either needs a reason."""
    grades = {"level": level or subject.level, "defect_type": defect_type or subject.defect_type}
    filing.refuse_unknown_codes(
        subject.kind, **{k: v for k, v in grades.items() if v != getattr(subject, k)}
    )
    is_retyped = subject.defect_type not in ("", grades["defect_type"])
    is_override = is_retyped or grades["level"] != subject.level
    if is_override and not note:
        raise Refusal("reason_required", _("改变等级或类型须填写理由。"))
    before = {"suggested_level": subject.level, "suggested_type": subject.defect_type}
    action = Event.Action.OVERRIDE if is_override else Event.Action.CONFIRM
    return Ruling(action, note, grades, before | grades)


def confirm(
    user: User, report: Report, seen: int, ruled: Ruling, escalation: Escalation | None = None
) -> None:
    """A report that was fixed or closed is opened again: the matter has been confirmed anew."""
    due_at = report.due_at
    if ruled.grades["level"] != report.level:
        due_at = deadline(current_pack(), ruled.grades["level"], report.found_at)
        if report.has_own_deadline and report.due_at:
            due_at = min(report.due_at, due_at or report.due_at)
    logged = ruled.logged | {"suggested_level": report.level, "suggested_type": report.defect_type}
    status = {"status": Report.Status.CONFIRMED, "confirmed_at": timezone.now()}
    filing.change(report, seen, due_at=due_at, **status, **ruled.grades)
    record(
        ruled.action,
        user,
        ruled.note,
        report=report,
        escalation=escalation,
        **logged,
        **versions(report),
    )
