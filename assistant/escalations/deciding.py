"""What a supervisor does with an escalation. Of two who decide at once, the second is told."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from assistant.errors import Refusal
from assistant.escalations import intake
from assistant.escalations.log import record, versions
from assistant.escalations.raising import worst
from assistant.escalations.teaching import teach
from assistant.models import Escalation, Event, Policy, Report, Sighting
from assistant.people import access
from assistant.reports import filing, grading

Action, Status = Event.Action, Escalation.Status
DECISIONS = (Action.CONFIRM, Action.OVERRIDE, Action.DISMISS, Action.ASK)


def acknowledge(user: User, escalation: Escalation) -> None:
    """Says that somebody has it in hand. A second acknowledgement changes nothing."""
    with _in_turn(user, escalation):
        unseen = Escalation.objects.filter(pk=escalation.pk, acknowledged_by=None)
        if unseen.filter(status__in=Escalation.PENDING).update(acknowledged_by=user):
            record(Action.ACKNOWLEDGE, user, escalation=escalation)


def confirm(
    user: User,
    escalation: Escalation,
    revision: int,
    note: str = "",
    level: str = "",
    defect_type: str = "",
) -> None:
    """Confirms its reports too, and files one if nobody has, so that the defect is followed up."""
    with _in_turn(user, escalation):
        _change(user, escalation, revision, status=Status.CONFIRMED)
        ruling = grading.ruling(escalation, level, defect_type, note)
        Escalation.objects.filter(pk=escalation.pk).update(**ruling.grades)
        lead = worst(escalation)
        escalation.refresh_from_db()
        record(ruling.action, user, note, escalation=escalation, **ruling.logged, **versions(lead))
        for report in _reports(escalation) or [filing.file_for(user, lead)]:
            grading.confirm(user, report, report.revision, ruling, escalation)
        if not escalation.is_sample:
            teach(user, "supervisor", _words(lead), escalation.kind, **ruling.grades)


def ask(user: User, escalation: Escalation, revision: int, note: str) -> None:
    with _in_turn(user, escalation):
        _require(note, _("请填写要问的问题。"))
        _change(user, escalation, revision, status=Status.ASKED)
        record(Action.ASK, user, note, escalation=escalation)


def dismiss(user: User, escalation: Escalation, revision: int, note: str) -> None:
    """Closes those of its reports that were never confirmed."""
    with _in_turn(user, escalation):
        _require(note, _("排除须填写理由。"))
        _change(user, escalation, revision, status=Status.DISMISSED)
        suggested = {"suggested_level": escalation.level, **versions(worst(escalation))}
        record(Action.DISMISS, user, note, escalation=escalation, **suggested)
        for report in _reports(escalation):
            if report.status == Report.Status.SUBMITTED:
                filing.change(report, report.revision, status=Report.Status.CLOSED)
                record(Action.CLOSE, user, note, escalation=escalation, report=report)


def answer(user: User, escalation: Escalation, note: str) -> None:
    _require(note, _("请填写答复。"))
    with transaction.atomic():
        Policy.locked()
        if not intake.answer(user, escalation, note):
            raise Refusal("conflict", _("主管现在没有等待答复的问题。"))


@contextmanager
def _in_turn(user: User, escalation: Escalation) -> Iterator[None]:
    try:
        with transaction.atomic():
            Policy.locked()
            if access.is_own(user, escalation):
                raise Refusal("permission_denied", _("不能处理自己报告的事项。"))
            if not access.escalations_of(user).filter(pk=escalation.pk).exists():
                raise Refusal("permission_denied", _("你没有权限处理这个事项。"))
            yield
    finally:
        escalation.refresh_from_db()


def _change(user: User, escalation: Escalation, seen: int, **fields: Any) -> None:
    as_seen = Escalation.objects.filter(pk=escalation.pk, revision=seen)
    is_changed = as_seen.filter(status__in=Escalation.PENDING).update(
        revision=F("revision") + 1, acknowledged_by=user, **fields
    )
    escalation.refresh_from_db()
    if is_changed:
        return
    if escalation.status == Status.WAITING:
        raise Refusal("conflict", _("这个事项有了新的情况，你的决定没有保存。请先查看。"))
    first = escalation.events.filter(action__in=DECISIONS).latest("id")
    message = _("%(name)s 已先一步处理（%(action)s），你的决定没有保存。")
    raise Refusal("conflict", message % {"name": first.actor_name, "action": first})


def _require(note: str, message: str) -> None:
    if not note:
        raise Refusal("reason_required", message)


def _reports(escalation: Escalation) -> list[Report]:
    return list(Report.objects.filter(sighting__escalation=escalation).order_by("id"))


def _words(sighting: Sighting) -> str:
    """What was said of this finding alone, where that is what the supervisor ruled on."""
    is_as_said = sighting.finding.get("description") == sighting.form["description"]
    return sighting.finding["text"] if is_as_said else sighting.form["description"]
