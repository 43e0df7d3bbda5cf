"""How much one user may send in a minute, counted over all web processes."""

import logging
import threading
import time
from collections import Counter

from django.conf import settings
from django.utils.translation import gettext as _

from assistant.errors import Refusal
from assistant.operations import redis_client

logger = logging.getLogger(__name__)

MINUTE = 60
LEASES = 100  # a process draws a hundredth of an allowance at a time, so few calls reach Redis
PATIENCE = 0.5  # seconds


class Meter:
    """While Redis is down, each process counts by itself: a report matters more than a limit."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._start(0)

    def allows(self, key: str, most: int) -> bool:
        with self._lock:
            if (minute := int(time.time() // MINUTE)) != self._minute:
                self._start(minute)
            if not self._held[key] and self._drawn[key] < most:
                lease = max(1, most // LEASES)
                self._drawn[key] = self._draw(key, lease)
                self._held[key] = max(0, lease - max(0, self._drawn[key] - most))
            is_allowed = self._held[key] > 0
            self._held[key] -= is_allowed
            return is_allowed

    def _start(self, minute: int) -> None:
        self._minute, self._is_alone = minute, not settings.REDIS_URL
        self._held: Counter[str] = Counter()
        self._drawn: Counter[str] = Counter()

    def _draw(self, key: str, lease: int) -> int:
        """How much all processes have drawn, with this lease."""
        if not self._is_alone:
            from redis import RedisError

            name = f"xunjian.rate.{key}.{self._minute}"
            try:
                together = redis_client.client(PATIENCE).pipeline()
                return together.incrby(name, lease).expire(name, 2 * MINUTE).execute()[0]
            except RedisError as error:
                logger.warning("Each process counts rates by itself this minute: %s", error)
                self._is_alone = True
        return self._drawn[key] + lease


_meter = Meter()


def count_message(user: int) -> None:
    most = settings.XUNJIAN_MESSAGES_A_MINUTE
    if not _meter.allows(f"messages.{user}", most):
        message = _("发送太快：每分钟最多 %(most)s 条消息，请稍后再发。")
        raise Refusal("rate_limited", message % {"most": most})


def count_upload(sender: str) -> None:
    most = settings.XUNJIAN_UPLOADS_A_MINUTE
    if not _meter.allows(f"uploads.{sender}", most):
        message = _("上传太频繁：每分钟最多 %(most)s 次，请稍后再传。")
        raise Refusal("rate_limited", message % {"most": most})
