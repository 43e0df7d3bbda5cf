"""Submitting and amending. Each is a conditional update with its event."""

from typing import Any, cast

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from assistant.errors import Refusal
from assistant.escalations import intake, teaching
from assistant.escalations.log import record, versions
from assistant.models import Conversation, Event, Policy, Report, Sighting
from assistant.people import access
from assistant.people.roles import home_team
from assistant.replies.shape import Finding
from assistant.reports.checking import GRADED_FIELDS, Check, check
from assistant.reports.form import Form, Source, deadline
from assistant.reports.related import asset_named, place_keys
from assistant.vocabulary import defect_types, names_of
from knowledge.pack import DEFECT
from knowledge.store import current_pack

Action = Event.Action
RULED_ON = (*GRADED_FIELDS, "level", "defect_type")


def submit(
    user: User, client_id: str, form: Form, source: Source | None, revision: int = 0
) -> tuple[Report, bool]:
    """The report, and whether it is new. The same form sent again changes nothing.

    A different form amends the report if `revision` is the one that is stored.
    """
    refuse_unknown_codes(form.kind, level=form.level, defect_type=form.defect_type)
    entered = form.as_json()
    report = user.reports.filter(client_id=client_id).first()
    if report and _last_entered(report) == entered:
        return report, False
    if report and (revision != report.revision or not report.is_amendable):
        message = _("这份报告已作为 #%(id)s 提交，之后内容或状态有了变化，这次的修改没有保存。")
        raise Refusal("conflict", message % {"id": report.pk})

    checked = check(form, source, report.found_at if report else None)
    if checked.misfits and not form.override_reason:
        said = [misfit["message"] for misfit in checked.misfits]
        raise Refusal("reason_required", " ".join([*said, _("请改正，或填写理由。")]))
    fields = _fields(form, source, checked)
    with transaction.atomic():
        Policy.locked()
        if report:
            change(report, revision, revision=revision + 1, **fields, **_standing(report, form))
            _note(report, Action.AMEND, form, checked)
            return report, False
        fields |= {"team": home_team(user), "is_sample": _is_sample(source and source.message_id)}
        report, is_new = user.reports.get_or_create(client_id=client_id, defaults=fields)
        if is_new:
            _note(report, Action.SUBMIT, form, checked)
            return report, True
    return submit(user, client_id, form, source)  # another request filed it first


def file_for(supervisor: User, sighting: Sighting) -> Report:
    """The report that the conversation filled in. Its author may still add the details."""
    form, finding = Form(**sighting.form), cast(Finding, sighting.finding) or None
    due_at = deadline(current_pack(), form.level, sighting.found_at)
    checked = Check(finding, True, sighting.knowledge_version, sighting.found_at, due_at, [])
    fields = _fields(form, None, checked)
    for name in "station", "asset", "voltage", "part":
        fields[name] = fields[name][: Report._meta.get_field(name).max_length]  # type: ignore[union-attr]
    assert sighting.escalation
    sighting.report = sighting.inspector.reports.create(
        client_id=sighting.client_id,
        team=sighting.escalation.team,
        is_sample=sighting.escalation.is_sample,
        message=sighting.message,
        suggested=sighting.form,
        said=sighting.finding.get("text", ""),
        model_version=sighting.model_version,
        awaits_details=True,
        **fields,
    )
    sighting.save(update_fields=["report"])
    record(Action.FILE, supervisor, report=sighting.report, entered=sighting.form)
    return sighting.report


def require(user: User, report: Report, action: str) -> None:
    if action in access.actions_of(user, report):
        return
    if access.rights_of(user, report)[action]:
        raise _changed_meanwhile()
    if action == access.CONFIRM and report.author_id == user.pk:
        raise Refusal("permission_denied", _("不能确认自己提交的报告。"))
    raise Refusal("permission_denied", _("你没有权限这样处理这份报告。"))


def change(report: Report, seen: int, /, **fields: Any) -> None:
    as_seen = Report.objects.filter(pk=report.pk, status=report.status, revision=seen)
    if not as_seen.update(**fields):
        raise _changed_meanwhile()
    report.refresh_from_db()


def refuse_unknown_codes(kind: str, **given: str) -> None:
    pack = current_pack()
    types = list(defect_types(pack)) if kind == DEFECT else [""]
    if "defect_type" in given:  # a form may have been filled in before its type was renamed
        given["defect_type"] = names_of(given["defect_type"])[0]
    for field, codes in ("level", pack.scales[kind].levels), ("defect_type", types):
        if field in given and given[field] not in codes:
            message = _("%(field)s 须为其中之一：%(codes)s")
            raise Refusal("invalid", message % {"field": field, "codes": codes})


def _standing(report: Report, form: Form) -> dict[str, Any]:
    """Details may be added to a confirmed report. A change to its grounds unconfirms it."""
    is_regraded = any(getattr(report, x) != getattr(form, x) for x in RULED_ON)
    unconfirmed = {"status": Report.Status.SUBMITTED, "confirmed_at": None} if is_regraded else {}
    return {"awaits_details": False, **unconfirmed}


def _note(report: Report, action: str, form: Form, checked: Check) -> None:
    record(
        action,
        report.author,
        report.override_reason,
        report=report,
        entered=form.as_json(),
        level=report.level,
        defect_type=report.defect_type,
        suggested_level=report.suggested.get("level", report.standard_level),
        suggested_type=report.suggested.get("defect_type", checked.found("defect_type")),
        **versions(report),
    )
    intake.from_report(report, form, checked)
    if report.status == Report.Status.SUBMITTED:
        teaching.from_report(report)


def _is_sample(message_id: Any) -> bool:
    return Conversation.objects.filter(messages__in=[message_id], is_sample=True).exists()


def _changed_meanwhile() -> Refusal:
    return Refusal("conflict", _("这份报告已被修改或处理，请查看最新内容。"))


def _last_entered(report: Report) -> dict[str, Any]:
    filings = report.events.filter(action__in=[Action.SUBMIT, Action.FILE, Action.AMEND])
    return filings.latest("id").entered


def _fields(form: Form, source: Source | None, checked: Check) -> dict[str, Any]:
    station_key, asset_key = place_keys(form)
    origin = source and {
        "message_id": source.message_id,
        "suggested": source.form.as_json(),
        "said": source.finding["text"],
        "model_version": source.model_version,
    }
    return {
        **vars(form),
        **(origin or {}),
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
        "asset_record_id": asset_named(form, source.finding if source else checked.finding),
        "station_key": station_key,
        "asset_key": asset_key,
    }
