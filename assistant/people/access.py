"""Who may see and change what. Pages, REST, sockets, photos and exports all ask here."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Model, Q, QuerySet

from assistant.models import Conversation, Escalation, Message, Report
from assistant.people.roles import Role, teams_of
from knowledge.graph.shapes import Viewer

AMEND, ATTACH, CONFIRM, FIX, REOPEN, CLOSE = "amend", "attach", "confirm", "fix", "reopen", "close"


def visible(user: User, model: type[Model]) -> QuerySet[Any]:
    """The rows that the user may see. A conversation is its author's alone."""
    grants: dict[type[Model], Callable[[], Q]] = {
        Conversation: lambda: Q(user=user),
        Message: lambda: Q(conversation__user=user),
        Report: lambda: Q() if user.is_staff else Q(author=user) | Q(team__in=teams_of(user)),
        Escalation: lambda: (
            Q()
            if user.is_staff
            else Q(team__in=teams_of(user, Role.SUPERVISOR))
            | Q(team__in=teams_of(user, Role.DEPUTY), passed_at__isnull=False)
        ),
    }
    return model._default_manager.filter(grants[model]())


def graph_viewer(user: User) -> Viewer:
    """The grant on reports above, for their nodes in the graph."""
    return Viewer(user.pk, tuple(teams_of(user)), user.is_staff)


def may_open(user: User, conversation: UUID) -> bool:
    """An id that nobody has used is free to take."""
    return not Conversation.objects.filter(pk=conversation).exclude(user=user).exists()


def reports_of(user: User) -> QuerySet[Report]:
    return visible(user, Report).select_related("author").order_by("-id")


def supervised_reports(user: User) -> QuerySet[Report]:
    reports = reports_of(user)
    return reports if user.is_staff else reports.filter(team__in=teams_of(user, Role.SUPERVISOR))


def escalations_of(user: User) -> QuerySet[Escalation]:
    return visible(user, Escalation).order_by("-id")


def has_queue(user: User) -> bool:
    return user.is_staff or bool(teams_of(user, Role.SUPERVISOR, Role.DEPUTY))


def is_own(user: User, escalation: Escalation) -> bool:
    return escalation.sightings.filter(inspector=user).exists()


def rights_of(user: User, report: Report) -> dict[str, bool]:
    """What the user may do to a report that they can see, whatever its status."""
    is_author = report.author_id == user.pk
    supervises = user.is_staff or report.team_id in teams_of(user, Role.SUPERVISOR)
    return {
        AMEND: is_author,
        ATTACH: is_author,
        CONFIRM: supervises and not is_author,
        FIX: True,
        REOPEN: supervises,
        CLOSE: supervises,
    }


def actions_of(user: User, report: Report) -> list[str]:
    status, is_open = report.status, report.status in Report.OPEN
    is_timely = {
        AMEND: report.is_amendable,
        ATTACH: is_open,
        CONFIRM: status == Report.Status.SUBMITTED,
        FIX: status == Report.Status.CONFIRMED,
        REOPEN: status == Report.Status.FIXED,
        CLOSE: is_open,
    }
    return [action for action, may in rights_of(user, report).items() if may and is_timely[action]]
