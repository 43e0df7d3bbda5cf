"""Who may see and change a report. Pages, REST, photos and exports all ask here."""

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from assistant.models import Report
from assistant.people.roles import Role, teams_of

AMEND, ATTACH, CONFIRM, CLOSE = "amend", "attach", "confirm", "close"


def reports_of(user: User) -> QuerySet[Report]:
    """Admins see all. Others see their own and their teams'."""
    reports = Report.objects.select_related("author").order_by("-id")
    if user.is_staff:
        return reports
    return reports.filter(Q(author=user) | Q(team__in=teams_of(user)))


def supervises(user: User, report: Report) -> bool:
    return user.is_staff or report.team_id in teams_of(user, Role.SUPERVISOR)


def actions_of(user: User, report: Report) -> list[str]:
    is_own, is_waiting = report.author_id == user.pk, report.status == Report.Status.SUBMITTED
    is_open = report.status in Report.OPEN
    allowed = {
        AMEND: is_own and is_waiting,
        ATTACH: is_own and is_open,
        CONFIRM: supervises(user, report) and not is_own and is_waiting,
        CLOSE: supervises(user, report) and is_open,
    }
    return [action for action, is_allowed in allowed.items() if is_allowed]
