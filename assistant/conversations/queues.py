"""The threads that answer in this process, and the timers that find work which a queue has lost."""

import random
import time
from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from assistant import tasks, workers
from assistant.batching import Batcher
from assistant.conversations import answering
from assistant.models import Message

LULL = 0.03  # seconds without a card before the encoder may take the processor
LONGEST_LULL = 2.0  # seconds waited for one, so that a busy site's opinions still trickle out
OVERDUE = timedelta(seconds=2)
MOST_OVERDUE = 200
STAND_IN_BATCH = 12


def _make_cards(conversations: list[UUID]) -> None:
    for message in answering.answer(set(conversations)):
        (opinions if message.in_chat else awaited_opinions).submit(message.pk)


def _follow_cards(messages: list[UUID]) -> None:
    deadline = time.monotonic() + LONGEST_LULL
    while cards.idle_seconds < LULL and time.monotonic() < deadline:
        time.sleep(LULL / 3)
    answering.give_opinions(messages)


cards = Batcher(_make_cards, most=64)
opinions = Batcher(_follow_cards, most=8)
awaited_opinions = Batcher(answering.give_opinions, most=8)  # a REST request is held open for these
ALL: Sequence[Batcher[UUID]] = cards, awaited_opinions, opinions


def catch_up() -> None:
    """Where the models run: take up what a dead process, or a stand-in, has left."""
    if cards.idle_seconds:
        for conversation in _overdue(Message.Due.CARD, OVERDUE).values_list(
            "conversation", flat=True
        ):
            cards.submit(conversation)
    if opinions.idle_seconds:
        for message in _overdue(Message.Due.OPINION, OVERDUE).values_list("pk", flat=True):
            opinions.submit(message)


def stand_in() -> None:
    """In a web process: answer from the standards alone what no worker has answered in time."""
    has_worker = any(tasks.ASSESS in worker.queues for worker in workers.alive())
    grace = OVERDUE if has_worker else timedelta()
    oldest = _overdue(Message.Due.CARD, grace).values_list("conversation", flat=True)
    while overdue := set(oldest[: 3 * STAND_IN_BATCH]):
        # A few at a time and at random, so that the web processes share them and repeat little.
        some = random.sample([*overdue], min(len(overdue), STAND_IN_BATCH))
        answering.answer(some, with_models=False)


def _overdue(due: str, grace: timedelta) -> QuerySet[Message]:
    late = Message.objects.filter(due=due, sent_at__lt=timezone.now() - grace)
    return late.order_by("sent_at")[:MOST_OVERDUE]
