"""The queue as a supervisor sees it, and an escalation as its inspector does."""

from typing import Any, TypedDict
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from assistant.models import Escalation, Event, Message, Policy, Report, Sighting
from assistant.people import access
from assistant.people.roles import home_team
from assistant.reports.related import at_station

Action = Event.Action
TOLD = (Action.ASK, Action.ANSWER, Action.CONFIRM, Action.OVERRIDE, Action.DISMISS)
MOST_IN_HISTORY = 10


class Word(TypedDict):
    id: int
    action: str
    label: str
    actor: str
    note: str
    level: str
    at: str


class Standing(TypedDict):
    id: int
    seq: int
    finding: int | None
    subject: str
    status: str
    is_withdrawn: bool
    seen_by: str | None
    is_with_deputy: bool
    words: list[Word]


class Supervision(TypedDict):
    phone: str
    escalations: list[Standing]
    report_words: list[Word]


def queue_of(user: User) -> QuerySet[Escalation]:
    pending = access.escalations_of(user).filter(status__in=Escalation.PENDING)
    return pending.order_by("-is_critical", "-severity", "due_at", "id")


def tally(user: User) -> dict[str, int]:
    unseen = Q(is_critical=True, acknowledged_by=None)
    return queue_of(user).aggregate(waiting=Count("id"), unseen=Count("id", filter=unseen))


def overdue_reports(user: User) -> QuerySet[Report]:
    unfixed = access.supervised_reports(user).filter(status__in=Report.UNFIXED)
    return unfixed.filter(due_at__lt=timezone.now()).order_by("due_at")


def asset_history(user: User, escalation: Escalation) -> dict[str, Any]:
    """Its reports, and its escalations that led to none."""
    if not escalation.asset_key:
        return {}
    there = Q(asset_key=escalation.asset_key) & at_station(escalation.station_key)

    def found_there(rows: QuerySet[Any]) -> QuerySet[Any]:
        """Asked apart, the index answers by itself, however many stations have such an asset."""
        return rows.filter(pk__in=rows.model.objects.filter(there).values("pk"))

    reports = found_there(access.reports_of(user)).exclude(sighting__escalation=escalation)
    others = found_there(access.escalations_of(user)).exclude(pk=escalation.pk)
    return {
        "reports": reports[:MOST_IN_HISTORY],
        "escalations": others.exclude(sightings__report__isnull=False)[:MOST_IN_HISTORY],
    }


def supervision(user: User, conversation: UUID) -> Supervision:
    # From the messages down: asked by the user, the database would go through all of theirs.
    said = access.visible(user, Message).filter(conversation=conversation).values("pk")
    raised = Sighting.objects.filter(message__in=said, escalation__isnull=False)
    raised = raised.select_related("message", "escalation__acknowledged_by")
    on_reports = Event.objects.filter(
        report__in=Report.objects.filter(message__in=said),
        action__in=[*TOLD, Action.REOPEN, Action.CLOSE],
    )
    team = home_team(user)
    return Supervision(
        phone=(team and team.dispatch_phone) or Policy.current().dispatch_phone,
        escalations=[_standing(each) for each in raised.prefetch_related("escalation__events")],
        report_words=[
            _word(event, f"#{event.report_id} ") for event in on_reports if not event.escalation_id
        ],
    )


def _standing(sighting: Sighting) -> Standing:
    escalation, message = sighting.escalation, sighting.message
    assert escalation and message
    told = (e for e in escalation.events.all() if e.action in TOLD and not e.report_id)
    return Standing(
        id=escalation.pk,
        seq=message.seq,
        finding=sighting.finding.get("key"),
        subject=f"{escalation.station} {escalation.asset}".strip(),
        status=escalation.status,
        is_withdrawn=sighting.is_withdrawn,
        seen_by=escalation.acknowledged_by.username if escalation.acknowledged_by else None,
        is_with_deputy=escalation.passed_at is not None,
        words=[_word(event) for event in told],
    )


def _word(event: Event, prefix: str = "") -> Word:
    return Word(
        id=event.pk,
        action=event.action,
        label=f"{prefix}{event}",
        actor=event.actor_name,
        note=event.note,
        level=event.level,
        at=event.at.isoformat(),
    )
