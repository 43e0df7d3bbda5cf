"""The forms that a conversation fills in: one for each finding, as it now stands."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from uuid import UUID

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from assistant.conversations.records import messages_of
from assistant.errors import Refusal
from assistant.models import Message
from assistant.reports.form import Source


@dataclass(frozen=True)
class Draft:
    client_id: str  # the same at every turn and on every device, so it is filed once
    topic: int
    seq: int  # of the last message that bore on it
    source: Source
    before: Source | None  # as it stood at the message before that


def drafts_of(user: User, conversation: UUID, from_topic: int = 0) -> list[Draft]:
    assessed = messages_of(user).filter(
        conversation=conversation, assessment__topic_seq__gte=from_topic
    )
    topics = groupby(assessed.order_by("seq"), lambda message: message.assessment.topic_seq)
    return [draft for _topic, messages in topics for draft in drafts_in(list(messages))]


def source_of(user: User, message_id: UUID, key: int) -> Source:
    message = messages_of(user).filter(pk=message_id, assessment__isnull=False).first()
    if message:
        first = message.conversation.messages.get(seq=message.assessment.topic_seq)
        for source in _sources(message, first):
            if source.finding["key"] == key:
                return source
    raise Refusal("not_found", _("没有这项评估结果。"))


def drafts_in(messages: list[Message]) -> list[Draft]:
    """A finding that corrects another takes over its form, and so keeps the inspector's edits."""
    first = messages[0]
    by_key: dict[int, Draft] = {}
    for message in messages:
        assessment = message.assessment
        if assessment.reply.get("text") != "\n".join(assessment.topic):
            continue  # a failure, or an aside that left the topic as it was
        sources = {source.finding["key"]: source for source in _sources(message, first)}
        gone = [key for key in by_key if key not in sources and key >= assessment.open_from]
        withdrawn = [by_key.pop(key) for key in gone]
        for key, source in sources.items():
            earlier = by_key.get(key) or (withdrawn.pop(0) if withdrawn else None)
            new_id = f"{message.conversation_id}:{message.seq}:{key}"
            client_id = earlier.client_id if earlier else new_id
            by_key[key] = Draft(
                client_id, first.seq, message.seq, source, earlier.source if earlier else None
            )
    return [by_key[key] for key in sorted(by_key)]


def _sources(message: Message, first: Message) -> Iterator[Source]:
    reply = message.assessment.reply
    for finding in reply.get("findings", []):
        yield Source(
            message.pk,
            finding,
            escalate=bool(message.assessment.reasons.get(str(finding["key"]))),
            knowledge_version=reply["knowledge_version"],
            model_version=(reply["type_model"] or {}).get("version", ""),
            found_at=first.sent_at,
        )
