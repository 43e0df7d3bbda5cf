"""Hints to open sockets. Redis carries them between processes, and a socket outlives its loss."""

import json
import logging
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

from assistant.batching import Batcher
from assistant.operations import redis_client

logger = logging.getLogger(__name__)

QUEUE = "queue"
PATIENCE = 3  # seconds


def group_of(conversation_id: UUID) -> str:
    return f"conversation.{conversation_id}"


def push(group: str, type: str, **details: Any) -> None:
    """Sent once the current transaction has committed. The caller never waits for Redis."""
    event = {"type": type, **details}
    if settings.REDIS_URL:
        transaction.on_commit(lambda: _outbox.submit(json.dumps([group, event])))
    else:
        transaction.on_commit(lambda: get_channel_layer().post(group, event))


def relay() -> None:
    """In a web process: hand pushes to its sockets, until Redis fails. Then call it again."""
    from redis import RedisError

    layer = get_channel_layer()
    layer.post_to_all({"type": "missed"})
    try:
        with redis_client.client(PATIENCE).pubsub() as inbox:
            inbox.subscribe(_channel())
            while True:
                heard = inbox.get_message(timeout=PATIENCE) or {"type": None}
                if heard["type"] == "message":
                    layer.post(*json.loads(heard["data"]))
                elif heard["type"] == "subscribe":
                    layer.post_to_all({"type": "missed"})
                elif not heard["type"]:
                    redis_client.client(PATIENCE).ping()  # silence may be a lost link
    except RedisError as error:
        logger.warning("Sockets poll the database until Redis is back: %s", error)


def _publish(pushes: list[str]) -> None:
    from redis import RedisError

    try:
        with redis_client.client(PATIENCE).pipeline(transaction=False) as together:
            for each in pushes:
                together.publish(_channel(), each)
            together.execute()
    except RedisError as error:
        logger.warning("Could not push: %s", error)


_outbox = Batcher(_publish, most=1000)


def _channel() -> str:
    """Unlike keys, channels are shared by all the databases of a server."""
    return f"xunjian.pushes{urlsplit(settings.REDIS_URL).path}"
