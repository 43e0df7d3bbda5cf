"""Answering stored messages. Each function is safe to run twice, or twice at once."""

import logging
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from assistant.conversations.pushes import group_of, push
from assistant.errors import Refusal
from assistant.escalations import intake, rules
from assistant.models import Assessment, Message, SecondOpinion
from assistant.replies.assessor import Assessor, is_unsure
from assistant.replies.shape import Opinion, no_opinion
from knowledge.pack import OTHER
from knowledge.reading.dialogue import resume

logger = logging.getLogger(__name__)


def answer(conversation_id: UUID) -> bool:
    """Assess the unanswered messages in order. Returns whether an opinion is still due."""
    waiting = Message.objects.filter(conversation=conversation_id, assessment=None)
    for message in waiting.order_by("seq"):
        with translation.override(message.language):
            try:
                _store(message, _assessed(message))
            except Exception:  # one bad message must not hold up those behind it
                logger.exception("Could not assess message %s", message.pk)
                _store(message, _failed(message))
        _push(message)
    return _awaiting_opinion(conversation_id).exists()


def give_opinions(conversation_id: UUID) -> None:
    for assessment in _awaiting_opinion(conversation_id):
        with translation.override(assessment.message.language):
            opinion = _opinion(assessment)
        with transaction.atomic():
            _stored, is_new = SecondOpinion.objects.get_or_create(
                assessment=assessment, defaults={"content": opinion}
            )
            if is_new:
                intake.from_opinion(assessment, opinion)
        _push(assessment.message)


def _opinion(assessment: Assessment) -> Opinion:
    try:
        return Assessor().opinion(assessment.reply)
    except Exception:
        logger.exception("The risk model failed on message %s", assessment.pk)
        return no_opinion("unavailable", _("风险等级模型出错，按标准定级不受影响。"))


def _store(message: Message, fields: dict[str, object]) -> None:
    """With its escalations, so that no crash can leave a critical finding out of the queue."""
    with transaction.atomic():
        assessment, is_new = Assessment.objects.get_or_create(message=message, defaults=fields)
        if is_new:
            intake.from_assessment(assessment)


def _failed(message: Message) -> dict[str, object]:
    failed = Refusal("assessment_failed", _("评估出错，这条消息已保存。请直接联系主管确认。"))
    return {"reply": failed.body, "topic": [], "topic_seq": message.seq, "escalate": True}


def _assessed(message: Message) -> dict[str, object]:
    earlier = Assessment.objects.filter(
        message__conversation=message.conversation_id, message__seq=message.seq - 1
    )
    history, topic_seq = earlier.values_list("topic", "topic_seq").first() or ([], 0)
    assessor = Assessor()
    reply, topic = assessor.assess(message.text, resume(assessor.pack, history))
    reasons = rules.apply(topic, reply)
    is_continued = history and list(topic.messages[: len(history)]) == history
    return {
        "reply": reply,
        "topic": topic.messages,
        "topic_seq": topic_seq if is_continued else message.seq,
        "open_from": topic.since,
        "escalate": reply["escalate"],
        "reasons": reasons,
        "awaits_opinion": reply["kind"] != OTHER if message.in_chat else is_unsure(reply),
    }


def _awaiting_opinion(conversation_id: UUID) -> QuerySet[Assessment]:
    return Assessment.objects.filter(
        message__conversation=conversation_id, awaits_opinion=True, opinion=None
    ).select_related("message")


def _push(message: Message) -> None:
    push(group_of(message.conversation_id), "changed", seq=message.seq)
