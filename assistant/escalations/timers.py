"""What happens when nobody acts. Every timer is a stored time, so a restart loses none."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.escalations.log import record
from assistant.escalations.raising import raise_or_update
from assistant.escalations.rules import in_each_language
from assistant.models import Escalation, Event, Policy, Report, Sighting

logger = logging.getLogger(__name__)
Action = Event.Action
MOST_AT_ONCE = 200  # so that a backlog of reminders cannot delay a critical timer


def sweep() -> None:
    """Safe to run at any time, and from several processes at once."""
    policy, now = Policy.current(), timezone.now()

    def ago(minutes: int) -> datetime:
        return now - timedelta(minutes=minutes)

    def late(minutes: int) -> Q:
        return Q(due_at__lte=now) & (Q(reminded_at=None) | Q(reminded_at__lte=ago(minutes)))

    pending = Escalation.objects.filter(status__in=Escalation.PENDING)
    unseen = pending.filter(is_critical=True, acknowledged_by=None, passed_at=None)
    unanswered = Sighting.objects.filter(
        escalation=None, asked_at__lte=ago(policy.question_minutes)
    )
    unfixed = Report.objects.filter(status__in=Report.UNFIXED)
    _each(unanswered.filter(Q(report=None) | Q(report__status=Report.Status.SUBMITTED)), _time_out)
    _each(unseen.filter(raised_at__lte=ago(policy.acknowledge_minutes)), _pass_on)
    _each(pending.filter(late(policy.remind_minutes)), _raise_again)
    _each(unfixed.filter(late(60 * policy.remind_report_hours)), _remind_of_report)


def _each(due: QuerySet[Any], act: Callable[[Policy, Any], None]) -> None:
    for pk in due.values_list("pk", flat=True)[:MOST_AT_ONCE]:
        try:
            with transaction.atomic():
                policy = Policy.locked()
                if still_due := due.filter(pk=pk).first():
                    act(policy, still_due)
        except Exception:  # one bad row must not hold up the rest
            logger.exception("A timer failed on %s %s", due.model.__name__, pk)


def _time_out(policy: Policy, sighting: Sighting) -> None:
    minutes = {"minutes": policy.question_minutes}
    sighting.reasons = in_each_language(
        lambda: [_("追问 %(minutes)s 分钟没有回答，而最高的等级仍有可能") % minutes]
    )
    raise_or_update(policy, sighting, timed_out=True, is_critical=True)


def _pass_on(policy: Policy, escalation: Escalation) -> None:
    escalation.passed_at = timezone.now()
    escalation.save(update_fields=["passed_at"])
    record(Action.PASS_ON, None, escalation=escalation)


def _raise_again(policy: Policy, escalation: Escalation) -> None:
    escalation.reminded_at = timezone.now()
    escalation.passed_at = escalation.passed_at or escalation.reminded_at
    escalation.save(update_fields=["reminded_at", "passed_at"])
    record(Action.REMIND, None, escalation=escalation)


def _remind_of_report(policy: Policy, report: Report) -> None:
    Report.objects.filter(pk=report.pk).update(reminded_at=timezone.now())
    record(Action.REMIND, None, report=report)
