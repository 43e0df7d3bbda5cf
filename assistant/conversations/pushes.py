"""Hints to open sockets. A client that misses one catches up at its next ping."""

import logging
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

QUEUE = "queue"


def group_of(conversation_id: UUID) -> str:
    return f"conversation.{conversation_id}"


def push(group: str, type: str, **details: Any) -> None:
    """Sent once the current transaction has committed."""

    def send() -> None:
        try:
            async_to_sync(get_channel_layer().group_send)(group, {"type": type, **details})
        except Exception:
            logger.exception("Could not push to %s", group)

    transaction.on_commit(send)
