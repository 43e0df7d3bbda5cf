"""Email and the webhook. Both are off by default, and each message is sent at least once."""

import hashlib
import hmac
import json
import logging
from datetime import timedelta
from typing import Any

import requests
from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation

from assistant.models import Delivery, Escalation, Event, Report
from assistant.people.roles import Role
from assistant.vocabulary import level_name
from knowledge.store import current_pack

logger = logging.getLogger(__name__)
Action = Event.Action

MAILED = {
    Action.RAISE,
    Action.TIME_OUT,
    Action.CORRECT,
    Action.ANSWER,
    Action.PASS_ON,
    Action.REMIND,
}
MOST_ATTEMPTS = 12
LONGEST_PAUSE = 60  # minutes
PATIENCE = 10  # seconds


def queue(event: Event, subject: Escalation | Report) -> None:
    if subject.is_sample:
        return
    addresses = [""] if settings.XUNJIAN_WEBHOOK_URL else []
    if settings.XUNJIAN_SENDS_EMAIL and event.action in MAILED:
        addresses += sorted({user.email for user in _concerned(event, subject) if user.email})
    Delivery.objects.bulk_create(
        Delivery(email=address, content=_content(event, subject)) for address in addresses
    )


def deliver() -> None:
    """Each is postponed before it is tried, so a crash loses none and two senders share none."""
    due = Delivery.objects.filter(status=Delivery.Status.WAITING, next_at__lte=timezone.now())
    is_down: set[bool] = set()  # a dead channel must not hold up the other
    for delivery in due.order_by("next_at", "id"):
        stored = Delivery.objects.filter(pk=delivery.pk)
        pause = timedelta(minutes=min(2**delivery.attempts, LONGEST_PAUSE))
        if bool(delivery.email) in is_down or not stored.filter(attempts=delivery.attempts).update(
            attempts=F("attempts") + 1, next_at=timezone.now() + pause
        ):
            continue
        try:
            (_mail if delivery.email else _post)(delivery)
        except Exception as error:
            is_down.add(bool(delivery.email))
            cause = _cause(error)
            logger.warning("Could not send notification %s: %s", delivery.pk, cause)
            is_last = delivery.attempts + 1 >= MOST_ATTEMPTS
            stored.update(error=cause, status=Delivery.Status.FAILED if is_last else F("status"))
        else:
            stored.update(status=Delivery.Status.SENT, error="")


def _concerned(event: Event, subject: Escalation | Report) -> QuerySet[User]:
    """The team's supervisors; then its deputies too; and admins once it is late or has nobody."""
    is_passed = isinstance(subject, Escalation) and subject.passed_at
    roles = [Role.SUPERVISOR, Role.DEPUTY] if is_passed else [Role.SUPERVISOR]
    active = User.objects.filter(is_active=True)
    in_charge = Q(memberships__team__in=[subject.team_id], memberships__role__in=roles)
    deputies = active.filter(memberships__team__in=[subject.team_id], memberships__role=Role.DEPUTY)
    if event.action == Action.REMIND or (is_passed and not deputies.exists()):
        in_charge |= Q(is_staff=True)
    return active.filter(in_charge)


def _content(event: Event, subject: Escalation | Report) -> dict[str, Any]:
    return {
        "id": event.pk,
        "action": event.action,
        "at": event.at.isoformat(),
        "actor": event.actor_name,
        "note": event.note,
        "escalation": event.escalation_id,
        "report": event.report_id,
        "team": subject.team.name if subject.team else None,
        "url": settings.XUNJIAN_URL + subject.get_absolute_url(),
        **{name: getattr(subject, name) for name in ("level", "station", "asset", "description")},
    }


def _mail(delivery: Delivery) -> None:
    content, headlines = delivery.content, []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            level = level_name(current_pack(), content["level"])
            headlines.append(f"[{level}] {Action(content['action']).label}")
    subject = " ".join(f"{' / '.join(headlines)}: {content['station']} {content['asset']}".split())
    body = "\n\n".join(filter(None, (content[name] for name in ("description", "note", "url"))))
    send_mail(subject, body, None, [delivery.email])


def _post(delivery: Delivery) -> None:
    body, stamp = json.dumps(delivery.content).encode(), f"{timezone.now().timestamp():.0f}"
    secret = settings.XUNJIAN_WEBHOOK_SECRET.encode()
    signature = hmac.new(secret, f"{stamp}.".encode() + body, hashlib.sha256).hexdigest()
    headers = {
        "Content-Type": "application/json",
        "Xunjian-Timestamp": stamp,
        "Xunjian-Signature": f"sha256={signature}",
    }
    with requests.post(
        settings.XUNJIAN_WEBHOOK_URL,
        body,
        headers=headers,
        timeout=PATIENCE,
        allow_redirects=False,
        stream=True,
    ) as response:
        if response.status_code // 100 != 2:
            raise ConnectionError(f"HTTP {response.status_code}")


def _cause(error: Exception) -> str:
    """The text of a failed request repeats its URL, which may hold a token."""
    is_request = isinstance(error, requests.RequestException)
    return type(error).__name__ if is_request else f"{type(error).__name__}: {error}"
