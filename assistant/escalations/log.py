"""Writing the log, and telling those whom a change concerns."""

from typing import Any

from django.contrib.auth.models import User

from assistant.conversations.pushes import QUEUE, group_of, push
from assistant.escalations import notifying
from assistant.models import Escalation, Event, Report, Sighting


def record(
    action: str,
    actor: User | None,
    note: str = "",
    *,
    escalation: Escalation | None = None,
    report: Report | None = None,
    **details: Any,
) -> None:
    """Call this in the transaction that makes the change. With no actor, a timer made it."""
    event = Event.objects.create(
        action=action,
        actor=actor,
        actor_name=actor.username if actor else "",
        note=note,
        escalation=escalation,
        report=report,
        **details,
    )
    if subject := report or escalation:
        notifying.queue(event, subject)
        push(QUEUE, "changed", team=subject.team_id)
    told = escalation.sightings.all() if escalation else Sighting.objects.none()
    conversations = set(told.values_list("message__conversation", flat=True))
    if report and report.message and event.actor_id != report.author_id:
        conversations.add(report.message.conversation_id)
    for conversation in filter(None, conversations):
        push(group_of(conversation), "supervised")


def versions(source: Sighting | Report) -> dict[str, Any]:
    return {"knowledge_version": source.knowledge_version, "model_version": source.model_version}
