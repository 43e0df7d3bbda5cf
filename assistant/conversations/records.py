"""Filing messages and reading them back. The database is the record; a push is only a hint."""

from typing import Any, TypedDict
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from assistant.errors import Error, Refusal, checked_client_id, checked_text
from assistant.models import Conversation, Message
from assistant.people.access import visible
from assistant.replies.assessor import with_opinion
from assistant.replies.shape import Reply, no_opinion
from knowledge.store import current_pack

TITLE_LENGTH = 40


class Entry(TypedDict):
    seq: int
    client_id: str
    text: str
    sent_at: str
    reply: Reply | Error | None
    complete: bool


def messages_of(user: User) -> QuerySet[Message]:
    return visible(user, Message).select_related("assessment__opinion")


def file_message(
    user: User, conversation_id: UUID, *, text: object, client_id: object, in_chat: bool
) -> Message:
    """Store a message, to be answered in the active language. A resend returns the stored one."""
    text, client_id = checked_text(text), checked_client_id(client_id)
    with transaction.atomic():
        conversation, _is_new = Conversation.objects.get_or_create(
            id=conversation_id, defaults={"user": user, "title": text[:TITLE_LENGTH]}
        )
        if conversation.user_id != user.pk:
            raise Refusal("not_found", _("没有这个对话。"))
        conversation.save(update_fields=["updated_at"])  # also locks the row on PostgreSQL
        last = conversation.messages.aggregate(last=Max("seq", default=0))["last"]
        message, _is_new = conversation.messages.get_or_create(
            client_id=client_id, defaults={"seq": last + 1, "text": text, "in_chat": in_chat}
        )
    if message.text != text:
        raise Refusal("client_id_reused", _("这个 client_id 已用于另一条消息。"))
    return message


def entry(message: Message) -> Entry:
    reply: Any = None
    complete = False
    if assessment := getattr(message, "assessment", None):
        reply, complete = assessment.reply, True
        if opinion := getattr(assessment, "opinion", None):
            reply = with_opinion(current_pack(), reply, opinion.content)
        elif assessment.awaits_opinion:
            reply, complete = reply | {"opinion": no_opinion("pending")}, False
    return Entry(
        seq=message.seq,
        client_id=message.client_id,
        text=message.text,
        sent_at=message.sent_at.isoformat(),
        reply=reply,
        complete=complete,
    )
