"""Putting a sighting in the queue, or updating it there. Call these with the policy locked."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone

from assistant.escalations.log import record, versions
from assistant.models import Escalation, Event, Policy, Sighting, Team
from assistant.people.roles import Role, home_team
from assistant.reports.form import Form
from assistant.reports.related import at_station, place_keys
from knowledge.pack import Pack
from knowledge.store import current_pack

Action, Status = Event.Action, Escalation.Status
SHOWN = ("kind", "station", "asset", "description", "defect_type")


def raise_or_update(
    policy: Policy,
    sighting: Sighting,
    note: str = "",
    *,
    timed_out: bool = False,
    is_critical: bool = False,
) -> None:
    """A repeat joins the matter's pending escalation. News of a decided one reopens it."""
    pack, left, team = current_pack(), sighting.escalation, home_team(sighting.inspector)
    if left and (left.sightings.count() == 1 or _is_about(left, _summary(pack, sighting))):
        escalation, left = left, None
        action = Action.WITHDRAW if sighting.is_withdrawn else Action.CORRECT
    elif same := _pending_for(pack, sighting, team):
        escalation, action = same, Action.JOIN
    else:
        escalation, action = _opened(policy, sighting, team), Action.RAISE
    sighting.escalation = escalation
    sighting.save()

    was_critical, before = escalation.is_critical, escalation.level
    _follow(pack, escalation)
    escalation.is_critical |= is_critical or pack.scales[escalation.kind].escalates(
        escalation.level
    )
    if not escalation.is_pending or escalation.is_critical != was_critical:
        _start_clock(policy, escalation)
    if action != Action.JOIN or escalation.is_critical != was_critical:
        escalation.status = Status.WAITING
    if not escalation.passed_at and not _has_supervisor(escalation):
        escalation.passed_at = timezone.now()
    escalation.save()
    record(
        Action.TIME_OUT if timed_out else action,
        None if timed_out else sighting.inspector,
        note,
        escalation=escalation,
        suggested_level=before,
        level=escalation.level,
        defect_type=escalation.defect_type,
        **versions(sighting),
    )
    if left and left.is_pending:  # a correction showed that it was another matter after all
        _follow(pack, left)
        left.save()
        record(Action.WITHDRAW, sighting.inspector, note, escalation=left)


def worst(escalation: Escalation) -> Sighting:
    pack = current_pack()

    def weight(sighting: Sighting) -> tuple[bool, float, bool]:
        summary = _summary(pack, sighting)
        return not sighting.is_withdrawn, summary["severity"], summary["is_decided"]

    return max(escalation.sightings.all(), key=weight)


def _follow(pack: Pack, escalation: Escalation) -> None:
    for name, value in _summary(pack, worst(escalation)).items():
        setattr(escalation, name, value)
    escalation.revision += 1


def _summary(pack: Pack, sighting: Sighting) -> dict[str, Any]:
    form, finding = Form(**sighting.form), sighting.finding
    scale, report = pack.scales[form.kind], sighting.report
    stated = [form.level, finding.get("level"), report and report.level]
    # A level that the knowledge no longer has is taken for the one that escalates.
    unstated = scale.levels[0] if finding and not form.level else scale.escalate_from
    level = max((x for x in stated if x in scale.levels), key=scale.rank, default=unstated)
    if report:
        form = replace(
            form, station=report.station or form.station, asset=form.asset or report.asset
        )
    station_key, asset_key = place_keys(form)
    return {
        **{name: getattr(form, name) for name in SHOWN},
        "level": level,
        "is_decided": level == finding.get("level"),
        "severity": (scale.rank(level) + 1) / len(scale.levels),
        "station_key": station_key,
        "asset_key": asset_key,
        "matter": f"{form.kind} {form.part} {finding.get('phenomenon') or form.description}",
    }


def _pending_for(pack: Pack, sighting: Sighting, team: Team | None) -> Escalation | None:
    summary = _summary(pack, sighting)
    if not summary["asset_key"]:
        return None
    on_the_asset = Escalation.objects.filter(
        at_station(summary["station_key"]),
        status__in=Escalation.PENDING,
        team=team,
        asset_key=summary["asset_key"],
        is_sample=_is_sample(sighting),
        matter=summary["matter"],
    )
    return next((each for each in on_the_asset if _is_about(each, summary)), None)


def _is_about(escalation: Escalation, summary: dict[str, Any]) -> bool:
    """Every station has a No. 1 transformer, so a named station never matches an unnamed one."""
    shorter, longer = sorted([escalation.station_key, summary["station_key"]], key=len)
    is_there = longer.startswith(shorter) if shorter else not longer
    return is_there and all(getattr(escalation, x) == summary[x] for x in ("asset_key", "matter"))


def _opened(policy: Policy, sighting: Sighting, team: Team | None) -> Escalation:
    escalation = Escalation(team=team, is_sample=_is_sample(sighting))
    _start_clock(policy, escalation)
    escalation.save()
    return escalation


def _start_clock(policy: Policy, escalation: Escalation) -> None:
    minutes = policy.critical_minutes if escalation.is_critical else policy.ordinary_minutes
    escalation.raised_at = timezone.now()
    escalation.due_at = escalation.raised_at + timedelta(minutes=minutes)
    escalation.acknowledged_by = escalation.reminded_at = None


def _has_supervisor(escalation: Escalation) -> bool:
    """One who did not report it, since nobody confirms their own."""
    supervisors = User.objects.filter(
        is_active=True,
        memberships__team__in=[escalation.team_id],
        memberships__role=Role.SUPERVISOR,
    )
    return supervisors.exclude(sightings__escalation=escalation).exists()


def _is_sample(sighting: Sighting) -> bool:
    return bool(sighting.message and sighting.message.conversation.is_sample)
