"""Submitting, amending, confirming and closing. Each is a conditional update with its event."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.errors import Refusal
from assistant.models import Report, ReportEvent
from assistant.people import access
from assistant.people.roles import home_team
from assistant.reports.checking import Check, check
from assistant.reports.form import Form, Source
from assistant.reports.related import place_keys
from assistant.vocabulary import defect_types
from knowledge.pack import DEFECT
from knowledge.store import current_pack

Action = ReportEvent.Action


def submit(
    user: User, client_id: str, form: Form, source: Source | None, revision: int = 0
) -> tuple[Report, bool]:
    """The report, and whether it is new. The same form sent again changes nothing.

    A different form amends the report if `revision` is the one that is stored.
    """
    _refuse_unknown_codes(form)
    entered = form.as_json()
    report = user.reports.filter(client_id=client_id).first()
    if report and _last_entered(report) == entered:
        return report, False
    if report and (revision != report.revision or report.status != Report.Status.SUBMITTED):
        message = _("这份报告已作为 #%(id)s 提交，之后内容或状态有了变化，这次的修改没有保存。")
        raise Refusal("conflict", message % {"id": report.pk})

    checked = check(form, source, report.found_at if report else None)
    if checked.misfits and not form.override_reason:
        said = [misfit["message"] for misfit in checked.misfits]
        raise Refusal("reason_required", " ".join([*said, _("请改正，或填写理由。")]))
    fields = _fields(form, source, checked)
    with transaction.atomic():
        if report:
            _change(report, revision, revision=revision + 1, **fields)
            _record(report, user, Action.AMEND, report.override_reason, entered)
            return report, False
        report, is_new = user.reports.get_or_create(
            client_id=client_id, defaults=fields | {"team": home_team(user)}
        )
        if is_new:
            _record(report, user, Action.SUBMIT, report.override_reason, entered)
            return report, True
    return submit(user, client_id, form, source)  # another request filed it first


def confirm(user: User, report: Report, revision: int, note: str = "") -> None:
    """`revision` is the one that the user read, so nobody confirms what they have not seen."""
    require(user, report, access.CONFIRM)
    with transaction.atomic():
        _change(report, revision, status=Report.Status.CONFIRMED, confirmed_at=timezone.now())
        _record(report, user, Action.CONFIRM, note)


def close(user: User, report: Report, revision: int, note: str = "") -> None:
    require(user, report, access.CLOSE)
    if not note:
        raise Refusal("reason_required", _("关闭报告须填写处理情况或理由。"))
    with transaction.atomic():
        _change(report, revision, status=Report.Status.CLOSED)
        _record(report, user, Action.CLOSE, note)


def require(user: User, report: Report, action: str) -> None:
    if action in access.actions_of(user, report):
        return
    is_own = report.author_id == user.pk
    if not (is_own if action in (access.AMEND, access.ATTACH) else access.supervises(user, report)):
        raise Refusal("permission_denied", _("你没有权限这样处理这份报告。"))
    if action == access.CONFIRM and is_own:
        raise Refusal("permission_denied", _("不能确认自己提交的报告。"))
    raise _changed_meanwhile()


def _change(report: Report, seen: int, /, **fields: Any) -> None:
    if not Report.objects.filter(pk=report.pk, status=report.status, revision=seen).update(
        **fields
    ):
        raise _changed_meanwhile()
    report.refresh_from_db()


def _changed_meanwhile() -> Refusal:
    return Refusal("conflict", _("这份报告已被修改或处理，请查看最新内容。"))


def _record(report: Report, user: User, action: str, note: str, entered: Any = None) -> None:
    report.events.create(action=action, actor=user, note=note, entered=entered or {})


def _last_entered(report: Report) -> dict[str, Any]:
    return report.events.filter(action__in=[Action.SUBMIT, Action.AMEND]).latest("id").entered


def _refuse_unknown_codes(form: Form) -> None:
    pack = current_pack()
    types = list(defect_types(pack)) if form.kind == DEFECT else [""]
    for field, codes in ("level", pack.scales[form.kind].levels), ("defect_type", types):
        if getattr(form, field) not in codes:
            message = _("%(field)s 须为其中之一：%(codes)s")
            raise Refusal("invalid", message % {"field": field, "codes": codes})


def _fields(form: Form, source: Source | None, checked: Check) -> dict[str, Any]:
    station_key, asset_key = place_keys(form)
    origin = {"message_id": source.message_id, "suggested": source.form.as_json()} if source else {}
    return {
        **vars(form),
        **origin,
        "due_at": form.due_at or checked.due_at,
        "override_reason": form.override_reason if checked.misfits else "",
        "has_own_deadline": form.due_at is not None,
        "found_at": checked.found_at,
        "equipment": checked.found("equipment"),
        "phenomenon": checked.found("phenomenon"),
        "standard_level": checked.found("level"),
        "clauses": checked.clauses,
        "overridden": [misfit["field"] for misfit in checked.misfits],
        "escalate": checked.escalate,
        "knowledge_version": checked.knowledge_version,
        "station_key": station_key,
        "asset_key": asset_key,
    }
