"""Answering stored messages. Each function is safe to run twice, or twice at once."""

import logging
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db.models import QuerySet

from assistant.errors import Refusal
from assistant.models import Assessment, Message, SecondOpinion
from assistant.replies.assessor import Assessor, is_unsure
from assistant.replies.shape import no_opinion
from knowledge.pack import OTHER
from knowledge.reading.dialogue import resume

logger = logging.getLogger(__name__)

FAILED = Refusal("assessment_failed", "评估出错，这条消息已保存。请直接联系主管确认。")


def group_of(conversation_id: UUID) -> str:
    return f"conversation.{conversation_id}"


def answer(conversation_id: UUID) -> bool:
    """Assess the unanswered messages in order. Returns whether an opinion is still due."""
    waiting = Message.objects.filter(conversation=conversation_id, assessment=None)
    for message in waiting.order_by("seq"):
        Assessment.objects.get_or_create(message=message, defaults=_assessed(message))
        _push(message)
    return _awaiting_opinion(conversation_id).exists()


def give_opinions(conversation_id: UUID) -> None:
    for assessment in _awaiting_opinion(conversation_id):
        try:
            opinion = Assessor().opinion(assessment.reply)
        except Exception:
            logger.exception("The risk model failed on message %s", assessment.pk)
            opinion = no_opinion("unavailable", "风险等级模型出错，按标准定级不受影响。")
        SecondOpinion.objects.get_or_create(assessment=assessment, defaults={"content": opinion})
        _push(assessment.message)


def _assessed(message: Message) -> dict[str, object]:
    earlier = Assessment.objects.filter(
        message__conversation=message.conversation_id, message__seq=message.seq - 1
    )
    history = earlier.values_list("topic", flat=True).first() or []
    try:
        assessor = Assessor()
        reply, topic = assessor.assess(message.text, resume(assessor.pack, history))
    except Exception:  # one bad message must not hold up those behind it
        logger.exception("Could not assess message %s", message.pk)
        return {"reply": FAILED.body, "topic": [], "escalate": True}
    return {
        "reply": reply,
        "topic": topic.messages,
        "escalate": reply["escalate"],
        "awaits_opinion": reply["kind"] != OTHER if message.in_chat else is_unsure(reply),
    }


def _awaiting_opinion(conversation_id: UUID) -> QuerySet[Assessment]:
    return Assessment.objects.filter(
        message__conversation=conversation_id, awaits_opinion=True, opinion=None
    ).select_related("message")


def _push(message: Message) -> None:
    event = {"type": "changed", "seq": message.seq}
    try:
        async_to_sync(get_channel_layer().group_send)(group_of(message.conversation_id), event)
    except Exception:  # a client that misses this catches up at its next ping
        logger.exception("Could not push message %s", message.pk)
