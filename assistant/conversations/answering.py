"""Answering stored messages in batches. Each function is safe to run twice, or twice at once."""

import logging
from collections.abc import Callable, Collection, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from assistant.batching import OUTAGE
from assistant.conversations import records
from assistant.conversations.pushes import group_of, push
from assistant.conversations.stations import inventories_for
from assistant.errors import Refusal
from assistant.escalations import intake, rules
from assistant.models import Assessment, Message, Policy, SecondOpinion
from assistant.replies.assessor import Assessor, has_levels, is_unsure
from assistant.replies.shape import Reply, no_opinion
from knowledge.editing.continuing import resumed
from knowledge.reading.topic import Topic
from knowledge.store import pinned

logger = logging.getLogger(__name__)
Due = Message.Due


def answer(conversations: Collection[UUID], with_models: bool = True) -> list[Message]:
    """Assess their unanswered messages in order. Returns those that await an opinion."""
    waiting = list(_awaiting(Due.CARD).filter(conversation__in=conversations))
    answered = []
    while waiting:  # a message is read after the one before it has been stored
        firsts = {message.conversation_id: message for message in reversed(waiting)}
        turn = [message for message in waiting if message is firsts[message.conversation_id]]
        waiting = [message for message in waiting if message is not firsts[message.conversation_id]]
        answered += _guarded(lambda some: _answer(some, with_models), turn, _fail)
    return [message for message in answered if message.due == Due.OPINION]


def give_opinions(messages: Collection[UUID]) -> None:
    if waiting := list(_awaiting(Due.OPINION).filter(pk__in=messages).select_related("assessment")):
        _guarded(_give_opinions, waiting, _fail_opinion)


def _awaiting(due: str) -> QuerySet[Message]:
    return Message.objects.filter(due=due).select_related("conversation__user").order_by("seq")


def _guarded(
    work: Callable[[list[Message]], list[Message]],
    messages: list[Message],
    fail: Callable[[Message], list[Message]],
) -> list[Message]:
    """One bad message must not hold up the others. In an outage they all stay due."""
    try:
        with pinned():
            return work(messages)
    except OUTAGE:
        raise
    except Exception:
        if len(messages) > 1:
            return [done for message in messages for done in _guarded(work, [message], fail)]
        logger.exception("Could not assess message %s", messages[0].pk)
    with translation.override(messages[0].language):
        return fail(messages[0])


def _answer(messages: list[Message], with_models: bool) -> list[Message]:
    assessor, policy = Assessor(with_models), Policy.current()
    earlier = _earlier(messages)
    read: list[tuple[Reply, Topic]] = []
    for message in messages:
        history, topic_seq, version = earlier[message]
        then, now = inventories_for(assessor.inventory, message, topic_seq)
        with translation.override(message.language):
            topic = resumed(assessor.pack, version, history, message.text, then)
            read.append(assessor.read(message.text, topic, now))
    assessor.add_types([reply for reply, _topic in read])
    assessments = []
    for message, (reply, topic) in zip(messages, read, strict=True):
        history, topic_seq, _version = earlier[message]
        is_continued = history and list(topic.messages[: len(history)]) == history
        with translation.override(message.language):
            reply["notices"] = assessor.notices()
            reasons = rules.apply(policy, topic, reply)
        assessments.append(
            Assessment(
                message=message,
                reply=reply,
                topic=list(topic.messages),
                topic_seq=topic_seq if is_continued else message.seq,
                open_from=topic.since,
                escalate=reply["escalate"],
                reasons=reasons,
                with_models=with_models,
            )
        )
    return _store(assessments)


def _earlier(messages: list[Message]) -> dict[Message, tuple[list[str], int, str | None]]:
    """For each, the topic as the message before it left it, where that began, and its knowledge."""
    later = [message for message in messages if message.seq > 1]
    rows = Assessment.objects.filter(
        message__conversation__in=[message.conversation_id for message in later],
        message__seq__in={message.seq - 1 for message in later},
    ).values_list(
        "message__conversation", "message__seq", "topic", "topic_seq", "reply__knowledge_version"
    )
    left = {(conversation, seq): (topic, first, by) for conversation, seq, topic, first, by in rows}
    return {m: left.get((m.conversation_id, m.seq - 1), ([], 0, None)) for m in messages}


def _store(assessments: list[Assessment]) -> list[Message]:
    """With their escalations, so that no crash can leave a critical finding out of the queue."""
    with transaction.atomic():
        policy, mine = _claim(Due.CARD, {each.message: each for each in assessments})
        for assessment in Assessment.objects.bulk_create(mine):
            with translation.override(assessment.message.language):
                _advance(
                    assessment.message, Due.OPINION if _wants_opinion(assessment) else Due.NOTHING
                )
                intake.from_assessment(policy, assessment)
        return _save_dues([assessment.message for assessment in mine])


def _wants_opinion(assessment: Assessment) -> bool:
    reply = assessment.reply
    if "error" in reply or not has_levels(reply):
        return False
    return assessment.message.in_chat or not assessment.with_models or is_unsure(reply)


def _fail(message: Message) -> list[Message]:
    failed = Refusal("assessment_failed", _("评估出错，这条消息已保存。请直接联系主管确认。"))
    return _store(
        [
            Assessment(
                message=message, reply=failed.body, topic=[], topic_seq=message.seq, escalate=True
            )
        ]
    )


def _give_opinions(messages: list[Message]) -> list[Message]:
    assessor, opinions = Assessor(), []
    contents = assessor.opinions([message.assessment.reply for message in messages])
    for message, content in zip(messages, contents, strict=True):
        assessment = message.assessment
        with translation.override(message.language):
            typed = None if assessment.with_models else assessor.typed(assessment.reply)
        opinions.append(SecondOpinion(assessment=assessment, content=content, typed_reply=typed))
    return _store_opinions(opinions)


def _fail_opinion(message: Message) -> list[Message]:
    content = no_opinion("unavailable", _("风险等级模型出错，按标准定级不受影响。"))
    return _store_opinions([SecondOpinion(assessment=message.assessment, content=content)])


def _store_opinions(opinions: list[SecondOpinion]) -> list[Message]:
    with transaction.atomic():
        policy, mine = _claim(Due.OPINION, {each.assessment.message: each for each in opinions})
        for opinion in SecondOpinion.objects.bulk_create(mine):
            with translation.override(opinion.assessment.message.language):
                _advance(opinion.assessment.message, Due.NOTHING)
                intake.from_opinion(policy, opinion.assessment, opinion.content)
        return _save_dues([opinion.assessment.message for opinion in mine])


def _claim(due: str, made: dict[Message, Any]) -> tuple[Policy, list[Any]]:
    """Of what was made for the messages, what no other process has stored meanwhile."""
    policy = Policy.locked()
    still_due = Message.objects.filter(pk__in=[message.pk for message in made], due=due)
    ids = set(still_due.values_list("pk", flat=True))
    return policy, [each for message, each in made.items() if message.pk in ids]


def _advance(message: Message, due: str) -> None:
    message.due = due
    push(
        group_of(message.conversation_id),
        "changed",
        user=message.conversation.user_id,
        frame=records.frame(message),
    )


def _save_dues(messages: Sequence[Message]) -> list[Message]:
    for due in {message.due for message in messages}:
        Message.objects.filter(pk__in=[m.pk for m in messages if m.due == due]).update(due=due)
    return list(messages)
