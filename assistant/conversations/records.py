"""Filing messages and reading them back. The database is the record; a push is only a hint."""

import json
from collections.abc import Sequence
from typing import Any, TypedDict
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from assistant.errors import Error, Refusal, checked_client_id, checked_text
from assistant.models import Conversation, Message
from assistant.people.access import visible
from assistant.replies.assessor import with_opinion
from assistant.replies.shape import Reply, no_opinion
from assistant.security import rates
from knowledge.store import current_pack

TITLE_LENGTH = 40


class Entry(TypedDict):
    seq: int
    client_id: str
    text: str
    sent_at: str
    reply: Reply | Error | None
    complete: bool


class Frame(TypedDict):
    """An entry as a socket sends it."""

    seq: int
    due: str
    text: str


def messages_of(user: User) -> QuerySet[Message]:
    return visible(user, Message).select_related("assessment__opinion")


def compose(conversation: UUID, text: object, client_id: object, in_chat: bool) -> Message:
    """A message to be filed, and answered in the active language."""
    return Message(
        conversation_id=conversation,
        text=checked_text(text),
        client_id=checked_client_id(client_id),
        in_chat=in_chat,
        due=Message.Due.CARD,
    )


def file_message(
    user: User, conversation_id: UUID, *, text: object, client_id: object, in_chat: bool
) -> Message:
    (filed,) = file_messages([(user, compose(conversation_id, text, client_id, in_chat))])
    if isinstance(filed, Refusal):
        raise filed
    return filed


def file_messages(sent: Sequence[tuple[User, Message]]) -> list[Message | Refusal]:
    """Store them in one transaction. For a resend, the one that was stored before."""
    ids = {message.conversation_id for _user, message in sent}
    with transaction.atomic():
        owners = _open_conversations(sent)
        earlier = Message.objects.filter(conversation__in=ids)
        last = dict(earlier.values_list("conversation").annotate(Max("seq")))
        resent = earlier.filter(client_id__in={message.client_id for _user, message in sent})
        known = {(m.conversation_id, m.client_id): m for m in resent} if last else {}
        new = []

        def file(user: User, message: Message) -> Message:
            place = message.conversation_id
            if owners[place] != user.pk:
                raise Refusal("not_found", _("没有这个对话。"))
            if stored := known.get((place, message.client_id)):
                if stored.text != message.text:
                    raise Refusal("client_id_reused", _("这个 client_id 已用于另一条消息。"))
                return stored
            rates.count_message(user.pk)
            message.seq = last[place] = last.get(place, 0) + 1
            known[place, message.client_id] = message
            new.append(message)
            return message

        filed: list[Message | Refusal] = []
        for user, message in sent:
            try:
                with translation.override(message.language):
                    filed.append(file(user, message))
            except Refusal as refusal:
                filed.append(refusal)
        Message.objects.bulk_create(new)
    return filed


def _open_conversations(sent: Sequence[tuple[User, Message]]) -> dict[UUID, int]:
    """Each one's owner. On PostgreSQL this also locks the rows, always in the same order."""
    opened = {
        message.conversation_id: Conversation(
            id=message.conversation_id, user=user, title=message.text[:TITLE_LENGTH]
        )
        for user, message in reversed(sent)
    }
    Conversation.objects.bulk_create(
        [opened[id] for id in sorted(opened)],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["updated_at"],
    )
    return dict(Conversation.objects.filter(pk__in=opened).values_list("pk", "user"))


def entry(message: Message) -> Entry:
    reply: Any = None
    if message.due != Message.Due.CARD and (assessment := getattr(message, "assessment", None)):
        reply = assessment.reply
        if message.due == Message.Due.OPINION:
            why = "" if assessment.with_models else " ".join(reply["notices"])
            reply = reply | {"opinion": no_opinion("pending", why)}
        elif opinion := getattr(assessment, "opinion", None):
            reply = with_opinion(current_pack(), opinion.typed_reply or reply, opinion.content)
    return Entry(
        seq=message.seq,
        client_id=message.client_id,
        text=message.text,
        sent_at=message.sent_at.isoformat(),
        reply=reply,
        complete=message.due == Message.Due.NOTHING,
    )


def frame(message: Message) -> Frame:
    text = json.dumps({"type": "entry", **entry(message)}, ensure_ascii=False)
    return Frame(seq=message.seq, due=message.due, text=text)
