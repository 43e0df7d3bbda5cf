"""Who may see and change a report. Pages, REST, photos and exports all ask here."""

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from assistant.models import Report

AMEND, ATTACH, CONFIRM, CLOSE = "amend", "attach", "confirm", "close"


def reports_of(user: User) -> QuerySet[Report]:
    """Staff see all. Others see their own, and those that staff have confirmed."""
    reports = Report.objects.select_related("author").order_by("-id")
    if user.is_staff:
        return reports
    return reports.filter(Q(author=user) | Q(confirmed_at__isnull=False))


def actions_of(user: User, report: Report) -> list[str]:
    is_own, is_waiting = report.author_id == user.pk, report.status == Report.Status.SUBMITTED
    is_open = report.status in Report.OPEN
    allowed = {
        AMEND: is_own and is_waiting,
        ATTACH: is_own and is_open,
        CONFIRM: user.is_staff and not is_own and is_waiting,
        CLOSE: user.is_staff and is_open,
    }
    return [action for action, is_allowed in allowed.items() if is_allowed]
